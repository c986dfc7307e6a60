import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../platform/errors.js";
import { writeFileAtomic } from "../../platform/files.js";
import { stateFolder } from "../../platform/paths.js";
import { digest } from "../reuse.js";
import type { PlannedCommand, Workshop } from "../workshop.js";
import { mayRunInCopy, withCopy } from "./copy.js";
import type { Run, RunChanges } from "./execute.js";
import { outcomeOf } from "./outcome.js";

export type BaseRun = { run: Run; why?: undefined } | { run?: undefined; why: string };

/** Runs a check on the base, or says why that proves nothing. A pass is kept, since every retry asks again. */
export async function runOnBase(
  check: PlannedCommand,
  shop: Workshop,
  changes?: RunChanges,
): Promise<BaseRun> {
  if (!mayRunInCopy(check)) return { why: "it is not allowed to run there (see `runOnBase`)" };
  const { applies: _applies, ...definition } = check;
  const key = digest([shop.change.root, shop.change.base, definition, shop.config.scratch, shop.stamp]);
  const path = join(stateFolder("scratch"), `base-${key.slice(0, 32)}.json`);
  const kept: Run | undefined = shop.fresh
    ? undefined
    : await readFile(path, "utf8")
        .then(JSON.parse)
        .catch(() => undefined);
  if (kept) return { run: kept };
  shop.progress(`Running ${check.name} on the base`);
  try {
    const run = await withCopy(shop, "base", (copy) => copy.run(check, changes));
    const { status, detail } = outcomeOf(run);
    if (status === "passed") await writeFileAtomic(path, JSON.stringify({ ...run, output: "" }));
    return status === "inconclusive" ? { why: detail } : { run };
  } catch (error) {
    shop.signal.throwIfAborted();
    return { why: messageOf(error) };
  }
}
