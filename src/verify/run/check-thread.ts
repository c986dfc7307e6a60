// The entry of the thread that apart.ts starts. What it throws is the thread's `error`.
import { parentPort, workerData } from "node:worker_threads";
import { readTask } from "../../text/task.js";
import { withReaders } from "../change/read-change.js";
import { withScratch } from "../oracles/command/trial.js";
import { ORACLES } from "../oracles/index.js";
import type { Oracle, OracleContext } from "../oracles/oracle.js";
import type { Assignment, Report } from "./apart.js";

const given: Assignment = workerData;
const report = (message: Report): void => parentPort?.postMessage(message);
const live = {
  change: withReaders(given.change),
  signal: new AbortController().signal,
  progress: (line: string) => report({ progress: line }),
};
const commandContext = { ...given.commandContext, ...live };
const context: Omit<OracleContext, "db"> = {
  ...given.context,
  ...live,
  commandContext,
  request: readTask(given.request),
  withScratch: (side, use) => withScratch(commandContext, side, use),
};
const oracle = (await ORACLES[given.check.type].load()) as Oracle;
report({ result: await oracle.run(given.check, context as OracleContext) });
