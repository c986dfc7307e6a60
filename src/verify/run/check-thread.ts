// The thread that apart.ts starts.
import type { Database } from "../../platform/store/database.js";
import { lentStore, serveThread } from "../../platform/thread.js";
import { readTask } from "../../text/task.js";
import { withReaders } from "../change/read-change.js";
import { withScratch } from "../oracles/command/trial.js";
import type { Assignment } from "./apart.js";
import { perform } from "./job.js";

await serveThread<Assignment>((given, call) => {
  const live = {
    change: withReaders(given.change),
    signal: new AbortController().signal,
    progress: call("progress"),
  };
  const commandContext = { ...given.commandContext, ...live };
  return perform(given.job, {
    ...given.context,
    ...live,
    commandContext,
    db: lentStore(given.dialect, call) as Database,
    request: readTask(given.request),
    withScratch: (side, use) => withScratch(commandContext, side, use),
  });
});
