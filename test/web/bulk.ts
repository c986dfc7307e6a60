import type { Database } from "../../src/platform/store/database.js";
import { openItem } from "../../src/records/inbox.js";

/** Opens `count` items, each less urgent than the one before. */
export function fillInbox(db: Database, count: number) {
  return db.transaction(async (tx) => {
    for (let n = 1; n <= count; n++) {
      await openItem(tx, {
        reason: `Question ${n}: no check settled it`,
        source: "api",
        agent: `agent-${n % 40}`,
        urgency: 1 - n / (count + 1),
        details: { task: `Task ${n}` },
      });
    }
  });
}
