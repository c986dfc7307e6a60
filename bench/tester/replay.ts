// Replays a model's recorded replies through the product. write-folders.ts writes what the model was given.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../src/platform/process.js";
import type { Verdict } from "../../src/records/verdict.js";
import { resultsFolder } from "../real/judge.js";
import { OPTIONS } from "../real/options.js";
import type { Patch } from "../real/patches.js";
import { ROLES, type Role, verdictWith } from "./ask.js";

export type Replay = Record<Role, Verdict>;

/** With no suite, work that no proof vouches for escalates. That is not the agent's doing, so only its check counts. */
export function stops({ checks }: Verdict): boolean {
  return checks.some(({ status }) => status === "failed" || status === "inconclusive");
}

/** The verdicts are saved. `--again` replaces them, and `--report` makes none. */
export async function replay({ number, id, lay }: Patch & { number: string }): Promise<Replay | undefined> {
  const folder = resultsFolder(["--tester"]);
  const path = join(folder, `${number}.json`);
  if (existsSync(path) && !OPTIONS.again) return JSON.parse(readFileSync(path, "utf8"));
  if (OPTIONS.report) return undefined;
  const work = lay(OPTIONS.work);
  const ask = (role: Role): Promise<Verdict> =>
    verdictWith(role, `cat ${shellQuote(join(import.meta.dirname, `replies/${number}-${role}.json`))}`, work);
  const verdicts = { tester: await ask("tester"), reviewer: await ask("reviewer") };
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, JSON.stringify(verdicts, null, 1));
  const said = ROLES.map((role) => `${role} ${stops(verdicts[role]) ? "stops" : "passes"}`);
  console.error(`${number} ${id}: ${said.join(", ")}`);
  return verdicts;
}
