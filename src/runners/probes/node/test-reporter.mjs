// A reporter for node:test. It writes one JSON line for each result, and a last one when the run is over.
import { appendFileSync } from "node:fs";
import { join } from "node:path";

const MAX_STDERR = 4000;

function messageOf(error) {
  const cause = error?.cause ?? error;
  return typeof cause?.stack === "string" && cause.stack.includes(cause.message)
    ? cause.stack
    : String(cause?.message ?? cause);
}

export default async function* report(events) {
  const path = join(process.env.CREDENCE_REPORTS, `node-${process.pid}`);
  const write = (line) => appendFileSync(path, `${JSON.stringify(line)}\n`);
  const open = [];
  const stderr = new Map();
  for await (const { type, data } of events) {
    if (type === "test:stderr")
      stderr.set(data.file, ((stderr.get(data.file) ?? "") + data.message).slice(-MAX_STDERR));
    if (type === "test:start") open.splice(data.nesting, open.length, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { error, type: kind } = data.details ?? {};
    const skipped = Boolean(data.skip || data.todo);
    // A suite has a result of its own only when it is skipped or fails for a reason of its own.
    if (error?.failureType === "subtestsFailed" || (kind === "suite" && !skipped && !error)) continue;
    const isFile =
      data.nesting === 0 && /\.[cm]?[jt]sx?$/.test(data.name) && (data.file ?? data.name).endsWith(data.name);
    write({
      name: [...open.slice(0, data.nesting), data.name].join(" > "),
      file: data.file ?? (isFile ? data.name : null),
      line: data.line,
      status: skipped ? "skipped" : error ? "failed" : "passed",
      message: error ? (isFile && stderr.get(data.file)) || messageOf(error) : "",
    });
  }
  write({ end: true });
}
