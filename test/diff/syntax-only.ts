import { parseConfig } from "../../src/platform/config/config.js";
import { readTask } from "../../src/text/task.js";
import { diffOracle } from "../../src/verify/oracles/diff/oracle.js";

/** Runs the diff oracle with no repository and no runner. `files` maps a path to its text before and after, or to one text that stays. */
export async function judge(files, { task = null, check = {}, signal = new AbortController().signal } = {}) {
  const sides = Object.entries(files).map(([path, text]) => [
    path,
    ...(Array.isArray(text) ? text : [text, text]),
  ]);
  const change = {
    root: "/nowhere",
    files: sides
      .filter(([, before, after]) => before !== after)
      .map(([path, before, after]) => ({
        path,
        oldPath: path,
        before,
        after,
        status: before === null ? "added" : after === null ? "deleted" : "modified",
      })),
    list: async (side) =>
      sides.filter((each) => each[side === "base" ? 1 : 2] !== null).map(([path]) => path),
    read: async (side, path) => sides.find(([name]) => name === path)?.[side === "base" ? 1 : 2] ?? null,
  };
  const context = {
    change,
    task,
    request: readTask(task),
    run: null,
    config: parseConfig(""),
    checks: [],
    findings: [],
    tests: [],
    signal,
    progress() {},
  };
  return diffOracle.run({ type: "diff", ...check }, context);
}
