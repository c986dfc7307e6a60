import { join, posix } from "node:path";
import { isTestPath } from "../../../languages/paths.js";
import type { CommandShape } from "../../../runners/command/describe.js";
import { isWithin } from "../../../runners/projects/project.js";
import { readSmallFile } from "../../../runners/shared/files.js";
import type { ChangedFile } from "../../change/change.js";

export interface TypecheckPlan {
  line: string;
  /** Build mode writes files, so it runs in a copy. */
  writes: boolean;
}

/** A plain `tsc` ignores project references, and passes having read nothing. This one follows them and lists what it read. */
export function planTypecheck({ direct }: CommandShape, folder: string): TypecheckPlan | null {
  if (!direct || !/^(npx )?(\S*\/)?tsc( |$)/.test(direct) || / (-b|--build|--list\w+)\b/.test(direct))
    return null;
  const named = / (?:-p|--project) +(\S+)/.exec(direct)?.[1] ?? ".";
  const settings = readSmallFile(join(folder, named, named.endsWith(".json") ? "" : "tsconfig.json")) ?? "";
  const isSolution =
    /"references"\s*:\s*\[\s*\{/.test(settings) && /"(files|include)"\s*:\s*\[\s*\]/.test(settings);
  return isSolution
    ? { line: `${direct.replace(/(?<=tsc)( .*)?$/, "")} -b ${named} --force --listFiles`, writes: true }
    : { line: `${direct} --listFiles`, writes: false };
}

const LISTED = /^[^\s(]?[^(\n]*\.(?:[cm]?[jt]sx?|json)$/;

/** Parts the list of files from the complaints, and gives the changed TypeScript sources that are not on it. */
export function readTypecheck(
  output: string,
  files: readonly ChangedFile[],
  cwd = "",
): { output: string; unread: string[]; read: number } {
  const lines = output.split("\n");
  const listed = new Set(lines.filter((line) => LISTED.test(line)));
  const folder = posix.normalize(cwd).replace(/^\.$|\/$/, "");
  const sources = files.filter(
    ({ path, status }) =>
      status !== "deleted" &&
      /\.[cm]?tsx?$/.test(path) &&
      isWithin(path, folder) &&
      !isTestPath(path) &&
      !/\.config\.\w+$/.test(path),
  );
  const unread = sources.map(({ path }) => path).filter((path) => !listed.has(path));
  return {
    output: lines.filter((line) => !listed.has(line)).join("\n"),
    unread,
    read: sources.length - unread.length,
  };
}
