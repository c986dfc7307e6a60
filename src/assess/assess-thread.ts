// The thread in which a long transcript is assessed.
import { lentStore, serveThread } from "../platform/thread.js";
import { type Assignment, assessRead } from "./assess.js";

await serveThread<Assignment>(({ transcript, input, options, dialect }, call) =>
  assessRead(transcript, input, {
    ...options,
    db: dialect && lentStore(dialect, call),
    findChecks: call("findChecks"),
  }),
);
