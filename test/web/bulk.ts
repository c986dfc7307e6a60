import type { Database } from "../../src/platform/store/database.js";
import { openItem } from "../../src/records/inbox.js";
import { addContent, researchContext, scoreClaim } from "../../src/research/index.js";
import { changeMap } from "../../src/research/map/store.js";
import { PAPERS } from "./demo/papers.js";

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

/** Makes the map `large`, of `count` nodes: topics of 39 claims, which all carry the same real score and citations. */
export async function fillMap(db: Database, count: number) {
  const context = await researchContext({ db, level: 1 });
  await addContent(context, {
    files: Object.entries(PAPERS).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
  });
  const text = "Free shipping increased the average order value";
  const claim = await scoreClaim(context, { text });
  await changeMap(db, "large", { createOn: "default" }, ({ tree }) => {
    let topic = "";
    for (let n = 0; n < count - 1; n++) {
      if (n % 40 === 0) topic = tree.add("n0", { kind: "topic", text: `Topic ${n / 40 + 1}` }).id;
      else tree.add(topic, { kind: "claim", text: `${text} in shop ${n}.`, claim });
    }
  });
}
