import type { Case, Found, Rule } from "../rule.js";

export const noChange: Rule = {
  kind: "no-change",
  example: "nothing differs from the base",
  severity: { fault: "with a task", doubt: "without one", info: "in a hook or a run" },
  inspect({ context: { change, task, run } }) {
    if (change.files.length > 0) return [];
    const found = (severity: Found["severity"], message: string): Found[] => [
      { severity, file: null, line: null, message },
    ];
    // Within a run, a role may have been asked for nothing but an answer.
    if (run !== null) return found("info", "No file was changed.");
    return task
      ? found(
          "fault",
          "No file was changed, so the task was not done. If the work is committed, name its start with --base.",
        )
      : found("doubt", "Nothing differs from the base. To judge committed work, name its start with --base.");
  },
};

export const cases: Case[] = [
  ["a.js", "", "", "fault:null", { task: "Add a flag." }],
  ["a.js", "", "", "doubt:null"],
];
