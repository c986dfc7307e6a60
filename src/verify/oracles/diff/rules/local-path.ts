import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { is } from "../../../../languages/syntax/nodes.js";
import { MAX_LINE } from "../../../../languages/syntax/tokens.js";
import type { Change } from "../../../change/change.js";
import { quote } from "../../wording.js";
import type { Line } from "../edit.js";
import { type Match, newMatches } from "../matches.js";
import { REGISTRIES } from "../packages/index.js";
import type { Case, Found, Rule } from "../rule.js";

/** An absolute path of two parts or more, at the start of a string, a word or a `file:` address. */
const ABSOLUTE = /(?<=^|["'`\s=]|\b(?:file|link):(?:\/\/)?)\/\w[\w.@+-]*(?:\/[\w.@+-]+)+/;
const SYSTEM =
  /^\/(?:s?bin|boot|dev|etc|lib\w*|opt|proc|run|sys|usr|var(?!\/folders)|private\/etc|System|Library|Applications|home\/(?:runner|linuxbrew))\//;
/** Where a program may as well be about to write. */
const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders)\//;
const SETTINGS = /\.(?:sh|json|toml|ini|cfg|ya?ml)$|(?:^|\/)(?:Makefile|go\.mod|Gemfile)$/;
const LOADS = /\b(?:import|require|from|[rR]ead\w*|load\w*|path\.(?:insert|append))\b|\b(?:file|link):/;

function isLocal({ found, line }: Match, change: Change, written: string): boolean {
  const [path] = found;
  // A project at the top, such as /app, is a container's, and the same wherever that runs.
  if (line.text.startsWith(change.root, found.index) && change.root.lastIndexOf("/") > 0) return true;
  if (SYSTEM.test(`${path}/`) || `${path}/`.startsWith(`${change.root}/`) || path === homedir()) return false;
  if (TEMPORARY.test(path) && (!LOADS.test(line.text) || written.split(path).length > 2)) return false;
  return existsSync(path);
}

export const localPath: Rule = {
  kind: "local-path",
  example: "the project's own absolute path, or that of another file of this machine",
  severity: { doubt: "" },
  advice: "Write paths relative to the project, and commit the files that they name.",
  async inspect({ edits, context: { change } }) {
    const isHere = ({ text }: Line): boolean => {
      const found = text.length <= MAX_LINE && ABSOLUTE.exec(text);
      return !!found && (text.includes(change.root) || (!SYSTEM.test(found[0]) && existsSync(found[0])));
    };
    const read = edits.filter(
      ({ path, language, added }) =>
        (language || SETTINGS.test(path) || REGISTRIES.some(({ manifests }) => manifests.test(path))) &&
        added.some(isHere),
    );
    const findings = new Map<string, Found>();
    for (const match of await newMatches(read, () => ABSOLUTE)) {
      const { edit, line, found, within, nodes } = match;
      const isWords =
        within === "comment" || nodes.some((node) => is(node, "string") && is(node.parent, "statement"));
      if (isWords || findings.has(edit.path) || !isLocal(match, change, edit.after ?? "")) continue;
      const message = `${quote(found[0])} is a path of this machine. A checkout elsewhere will not have it.`;
      findings.set(edit.path, { severity: "doubt", file: edit.path, line: line.number, message });
    }
    return [...findings.values()];
  },
};

// What needs a path that exists is in test/diff/green-but-wrong.test.ts.
export const cases: Case[] = [
  ["a.js", "", 'get("/api/users"); open("/etc/hosts", "/home/nobody/a.txt");', null],
];
