import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isCredenceError } from "../platform/errors.js";
import { installedSet, modelsRoot } from "../platform/models/local/installed.js";
import { confirm } from "./confirm.js";
import type { Io } from "./io.js";
import { withWorker } from "./research-io.js";

/** Asks a person at a terminal, once, whether to pull the models. Whatever comes of it, the research can go on. */
export async function offerModels(io: Io): Promise<void> {
  if (io.json || !process.stdin.isTTY || !process.stderr.isTTY || process.env.CI) return;
  const declined = join(modelsRoot(), "declined");
  const installed = await installedSet();
  if (installed?.reader || existsSync(declined)) return;
  const { megabytesToPull } = await import("../platform/models/local/pull.js");
  const size = `${await megabytesToPull()} MB${installed ? "" : " and their runtime"}`;
  io.warn(
    "Without its local models, Credence picks answers only by matching words. They run on this machine.",
  );
  if (!(await confirm(io, `Download them now from Hugging Face (${size})?`, false))) {
    await mkdir(dirname(declined), { recursive: true, mode: 0o700 });
    await writeFile(declined, "");
    return io.warn("You will not be asked again. `credence models pull` gets them at any time.");
  }
  try {
    await withWorker(io, { level: 1 }, (run) => run("pullModels", { cwd: io.cwd }));
  } catch (error) {
    if (!isCredenceError(error) || io.signal.aborted) throw error;
    io.warn(`${error.message} Going on without them.`);
  }
}
