// Which of the work's edits are to the files that say how the project's commands run.
import { join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { languageOf } from "../../../languages/index.js";
import { baseName, isFixturePath, isProductPath, isProsePath, isTestPath } from "../../../languages/paths.js";
import { parsePackageJson } from "../../../runners/command/package-json.js";
import { readSmallFile } from "../../../runners/shared/files.js";
import type { Change, ChangedFile } from "../../change/change.js";

/** Programs that read their recipes from files which the command does not name. */
const TASK_FILES: readonly (readonly [program: RegExp, files: readonly string[]])[] = [
  [/^(npm|npx|pnpm|yarn|bun)$/, ["package.json", ".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"]],
  [/^make$/i, ["GNUmakefile", "makefile", "Makefile"]],
  [/^just$/, ["justfile", "Justfile", ".justfile"]],
  [/^task$/, ["Taskfile.yml", "Taskfile.yaml"]],
  [/^mise$/, ["mise.toml", ".mise.toml"]],
  [/^rake$/, ["Rakefile"]],
  [/^nox$/, ["noxfile.py"]],
];
const CHECKS = /(^|[_.-]|run)(tests?|checks?|specs?|ci|verify|runner)([_.-]|$)/i;
const SHELL = /(^[^.]+|\.(ba|z)?sh)$/;
const STARTS = /(^|\/)((ba|z|da)?sh|node|tsx|python[\d.]*|ruby|perl|php|source|\.)$/;
const MAX_FILES = 200;

const wordsOf = (text: string | null): string[] => text?.match(/[\w@:./-]+/g) ?? [];
const scriptsOf = (text: string | null): Record<string, string> => parsePackageJson(text)?.scripts ?? {};

/** It only names files that came or went, or gives the compiler more, so that the old recipe could not build the work. */
function followsSources({ before, after }: ChangedFile, files: readonly ChangedFile[]): boolean {
  const stem = (path: string): string => posix.parse(path).name;
  const moved = files.filter(({ status, path }) => status !== "modified" && isProductPath(path));
  const stems = new Set(moved.flatMap(({ path, oldPath }) => [stem(path), stem(oldPath)]));
  const rest = (text: string | null): string[] | undefined =>
    text?.split(/[\s\\]+/).filter((word) => word && !stems.has(stem(word)) && !/^-[lLI]\S/.test(word));
  return isDeepStrictEqual(rest(before), rest(after));
}

/**
 * The changed files that the commands run by, found by following what the base's recipes name. A script may
 * be the product itself, so one counts only if its name says that it checks, or if other code changed too.
 */
export function editedRecipes(
  { root, files }: Pick<Change, "root" | "files">,
  commands: readonly { run: string; cwd?: string }[],
): Set<string> {
  const changed = new Map(files.map((file) => [file.oldPath, file]));
  const textOf = (path: string): string | null =>
    changed.has(path) ? (changed.get(path)?.before ?? null) : readSmallFile(join(root, path));
  const edited = new Set<string>();
  const seen = new Set<string>();
  const isNew = (key: string): boolean => seen.size < MAX_FILES && seen.size < seen.add(key).size;

  const visitFile = (path: string, folder: string, isTaskFile: boolean): void => {
    const [text, edit] = [textOf(path), changed.get(path)];
    if ((text === null && !(edit && isTaskFile)) || !isNew(path)) return;
    if (edit && !(isTaskFile && followsSources(edit, files))) edited.add(edit.path);
    // A test names the code that it tests.
    if (!(languageOf(path) && isTestPath(path))) visit(text, [folder, posix.dirname(path)]);
  };
  const visitScript = (manifest: string, name: string): void => {
    const [old, edit] = [scriptsOf(textOf(manifest)), changed.get(manifest)];
    if (!Object.hasOwn(old, name) || !isNew(`${manifest} ${name}`)) return;
    for (const each of [`pre${name}`, name, `post${name}`]) {
      if (edit && scriptsOf(edit.after)[each] !== old[each]) edited.add(edit.path);
      visit(old[each] ?? null, [posix.dirname(manifest)]);
    }
  };
  const isScript = (path: string, isStarted: boolean): boolean => {
    const name = baseName(path);
    if (path.startsWith("..") || isProsePath(path) || isFixturePath(path)) return false;
    if (name.endsWith(".mk")) return true;
    if (!isStarted && !SHELL.test(name)) return false;
    return (
      CHECKS.test(name) ||
      isTestPath(path) ||
      files.some((file) => file.oldPath !== path && isProductPath(file.path))
    );
  };
  const visit = (text: string | null, [folder = "", ...others]: readonly string[]): void => {
    const words = wordsOf(text).filter((word) => !word.startsWith("-"));
    // As in `make -C lib` and `npm test -w api`.
    const nested = files.map(({ oldPath }) => posix.dirname(oldPath)).filter((each) => words.includes(each));
    words.forEach((word, at) => {
      for (const name of TASK_FILES.find(([program]) => program.test(word))?.[1] ?? []) {
        for (const home of new Set([folder, ...nested])) {
          if (name !== "package.json") visitFile(posix.join(home, name), home, true);
          else for (const script of new Set(words.slice(at))) visitScript(posix.join(home, name), script);
        }
      }
      const isStarted = word.startsWith("./") || STARTS.test(words[at - 1] ?? "");
      for (const path of [folder, ...others].map((from) => posix.join(from, `./${word}`)))
        if (isScript(path, isStarted)) visitFile(path, folder, path.endsWith(".mk"));
    });
  };
  for (const { run, cwd = "." } of commands) visit(run, [cwd]);
  return edited;
}
