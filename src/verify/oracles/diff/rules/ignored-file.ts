import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { beside } from "../../../../languages/define.js";
import type { ProjectFiles } from "../../../../languages/language.js";
import { isGenerated } from "../../../../languages/paths.js";
import { literalsIn } from "../../../../languages/syntax/tokens.js";
import { runGit } from "../../../../platform/git.js";
import type { Change } from "../../../change/change.js";
import { quote } from "../../wording.js";
import type { Edit } from "../edit.js";
import { lineNeeding, newImports } from "../new-imports.js";
import type { Case, Found, Rule } from "../rule.js";

const READS =
  /\b(?:[rR]ead(?:_?(?:[fF]ile|text|bytes|csv|json|to_string|All)\w*)?|open(?!.*["'][wax]b?\+?["'])|include_\w+)\b/;
const DATA_FILE = /^[\w.-][\w./-]*\.(?:json\w?|[ct]sv|ya?ml|toml|xml|ini|txt|sql|pem)$/;
/** What an install or a build writes, on any checkout. */
const BUILT = /(?:^|\/)(?:build|out|gen|\.\w[\w-]*)\/|(?:^|\/)_?version\.\w+$|\.(?:node|wasm)$/;

interface Use {
  /** The files on disk that it may stand for. */
  paths: string[];
  loads?: RegExp;
}

function usesIn(edit: Edit, isFile: (path: string) => boolean): Use[] {
  const { path: from, language, added, isData } = edit;
  if (!language || isData) return [];
  const disk: ProjectFiles = {
    has: isFile,
    endingIn: (suffix) => [suffix, `src/${suffix}`, beside(from, suffix)].filter(isFile),
    inFolder: () => [],
    packages: [],
  };
  const imported = newImports(edit).map((specifier) => language.imports.resolve(specifier, from, disk));
  const read = added
    .flatMap(({ text }) => (READS.test(text) ? literalsIn(text) : []))
    .filter((name) => DATA_FILE.test(name))
    .map((name) => [posix.normalize(name), beside(from, name)]);
  return [
    ...imported.map((paths) => ({ paths: paths.filter(isFile) })),
    ...read.map((paths) => ({ paths: paths.filter(isFile), loads: READS })),
  ].filter(({ paths }) => paths.length > 0);
}

/** The file that this use needs, if git ignores it and nothing in the project makes it or tells of it. */
async function missingFile({ paths }: Use, edit: Edit, change: Change): Promise<string | undefined> {
  const [path = ""] = paths;
  const listed = await change.list("work");
  if (paths.some((each) => listed.includes(each)) || isGenerated(path) || BUILT.test(path)) return undefined;
  if ((await runGit(change.root, ["check-ignore", "-q", "--", path])).exitCode !== 0) return undefined;
  const others = [":!.gitignore", ":!*/.gitignore", `:(exclude,literal)${edit.path}`];
  const mentions = await runGit(change.root, [
    "grep",
    "-qIF",
    "-e",
    posix.basename(path),
    change.base,
    "--",
    ...others,
  ]);
  const isGeneral = /^(?:index|__init__)\./.test(posix.basename(path));
  return mentions.exitCode === 0 && !isGeneral ? undefined : path;
}

export const ignoredFile: Rule = {
  kind: "ignored-file",
  example: "new code imports or reads a file that git ignores",
  severity: { doubt: "" },
  advice: "Commit each file that the code needs, or let the code do without it.",
  async inspect({ edits, context: { change } }) {
    const isFile = (path: string): boolean => {
      try {
        return (
          !path.startsWith("..") && !!statSync(join(change.root, path), { throwIfNoEntry: false })?.isFile()
        );
      } catch {
        return false;
      }
    };
    const findings = new Map<string, Found>();
    for (const edit of edits)
      for (const use of usesIn(edit, isFile)) {
        const path = await missingFile(use, edit, change);
        if (!path || findings.has(path)) continue;
        const name = posix.parse(path.replace(/\/(?:index|__init__)\.\w+$/, "")).name;
        const line = await lineNeeding(edit, name, use.loads);
        const message = `The code needs ${quote(path)}, which git ignores. A clean checkout will not have it.`;
        if (line) findings.set(path, { severity: "doubt", file: edit.path, line: line.number, message });
      }
    return [...findings.values()];
  },
};

// What needs a repository is in test/diff/green-but-wrong.test.ts.
export const cases: Case[] = [["a.js", "", 'require("./nowhere.js");', null]];
