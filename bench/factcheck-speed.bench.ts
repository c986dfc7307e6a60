// About two minutes on one core.
import { execFileSync } from "node:child_process";
import { loadavg } from "node:os";
import { join } from "node:path";
import { openStore } from "../src/platform/store/open.js";
import { addPaths } from "../src/research/index.js";
import { DATA } from "../test/support/places.js";
import { tempFolder } from "../test/support/project.js";
import type { DraftTime } from "./claims/time-draft.js";
import { markdownTable } from "./measure.js";
import { cachedModels } from "./research/cached-models.js";

export default async function measure(): Promise<string> {
  const store = join(tempFolder("factcheck"), "store.db");
  const db = await openStore(store);
  await addPaths({ db, local: await cachedModels() }, { kb: "papers", paths: [join(DATA, "research/pdf")] });
  await db.close();
  const script = join(import.meta.dirname, "claims/time-draft.ts");
  const output = execFileSync(process.execPath, ["--import", "tsx", script, store], {
    env: { ...process.env, CREDENCE_MODEL_THREADS: "1" },
  });
  const { sentences, total, inference, loading, peakMb }: DraftTime = JSON.parse(output.toString());
  const rows = [
    ["The check", `${total.toFixed(0)} s`, ""],
    ["Of that, in the models and their tokenizers", `${inference.toFixed(0)} s`, ""],
    ["Ratio", (total / inference).toFixed(2), "1.3"],
    ["Loading the models, before that", `${loading.toFixed(1)} s`, ""],
    ["Peak memory", `${peakMb.toFixed(0)} MB`, "2 GB"],
  ];
  return `## Fact check speed

A draft of ${sentences} sentences about four papers, half of them false and 60 with a citation, at level 2. Times are CPU time on one thread, at a load of ${loadavg()[0]?.toFixed(1)}.

${markdownTable(["Measure", "Result", "Target"], rows)}
`;
}
