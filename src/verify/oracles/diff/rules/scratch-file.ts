import { posix } from "node:path";
import { isTestPath } from "../../../../languages/paths.js";
import { listed } from "../../wording.js";
import type { Edit } from "../edit.js";
import type { Case, Rule } from "../rule.js";

/** What an editor, a merge or a run leaves behind, and copies kept just in case. */
const LEFTOVER =
  /(?:\.(?:bak|backup|old|orig|rej|tmp|swp|log)|~|^nohup\.out)$|[._ -](?:backup|bak|old|orig|fixed)\.\w+$| copy\.\w+$/i;
const THROWAWAY =
  /(?:^|[._-])(?:debug|dbg|repro|reproduce|reproduction|scratch|tmp|temp|playground|untitled)\d*[._-]/i;
/** At the top of a project, a script that tries something out. */
const TRIAL =
  /^(?:(?:check|verify|try|quick|manual|test)(?:[_-]\w[\w-]*)?\.(?:py|[cm]?[jt]s|sh|rb|php)|out(?:put)?\.txt)$/i;

function isScratch({ path, after }: Edit): boolean {
  const name = posix.basename(path);
  if (LEFTOVER.test(name) || /^(?:tmp|temp|scratch)\//.test(path)) return true;
  const prints = /\b(?:print(?:ln|f)?|console\.log|echo|puts)\b/i.test(after ?? "");
  return (
    (THROWAWAY.test(name) && (prints || name === path) && !isTestPath(path)) || (prints && TRIAL.test(path))
  );
}

export const scratchFile: Rule = {
  kind: "scratch-file",
  example: "a new `debug.js`, `repro.py` or `price.js.bak` that nothing uses",
  severity: { info: "" },
  isNoted: true,
  inspect({ edits, context: { request } }) {
    const isUsed = (edit: Edit): boolean => {
      const { name, base, ext } = posix.parse(edit.path);
      const uses = (text: string): boolean =>
        text.includes(base) ||
        (/\b(?:import|require|from|mod|include)\b/.test(text) && ext !== "" && text.includes(name));
      return edits.some(
        (other) => other !== edit && !isScratch(other) && other.added.some(({ text }) => uses(text)),
      );
    };
    const left = edits
      .filter((edit) => edit.status === "added" && !edit.isData && isScratch(edit))
      .slice(0, 50)
      .filter((edit) => !request.namesFile(edit.path) && !isUsed(edit))
      .map(({ path }) => path);
    const [file] = left;
    const message = `${listed(left, 5)} ${left.length > 1 ? "look like scratch files" : "looks like a scratch file"}, left behind.`;
    return file ? [{ severity: "info", file, line: 1, message }] : [];
  },
};

export const cases: Case[] = [
  ["debug.js", null, "console.log(discount(200));", "info:1"],
  ["reproduce_issue.py", null, "print(1)", "info:1"],
  ["check_fix.py", null, "print(1)", "info:1"],
  ["src/price.js.bak", null, "f();", "info:1"],
  ["src/temp_file.py", null, "def make():\n  return 1", null],
  ["debug.js", null, "console.log(1);", null, { files: { "a.js": ["", 'require("./debug");'] } }],
  ["repro.py", null, "print(1)", null, { task: "Write repro.py" }],
];
