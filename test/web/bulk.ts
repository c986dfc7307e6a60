import type { Database } from "../../src/platform/store/database.js";
import { addContent, researchContext, scoreClaim } from "../../src/research/index.js";
import { changeMap } from "../../src/research/map/store.js";
import { PAPERS } from "./demo/papers.js";

/** Opens `count` items, each less urgent than the one before. One statement is much quicker than `openItem` for each. */
export function fillInbox(db: Database, count: number) {
  const now = Date.now();
  return db.runMany(
    `INSERT INTO inbox (id, status, source, urgency, created_at, updated_at, agent, reason, details)
     VALUES (?, 'open', 'api', ?, ?, ?, ?, ?, ?)`,
    Array.from({ length: count }, (_, index) => index + 1).map((n) => [
      `ask_${String(n).padStart(10, "0")}`,
      1 - n / (count + 1),
      now,
      now,
      `agent-${n % 40}`,
      `Question ${n}: no check settled it`,
      JSON.stringify({ task: `Task ${n}` }),
    ]),
  );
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
