import { join, posix } from "node:path";
import { isTestPath } from "../../../languages/paths.js";
import type { Finding } from "../../../records/verdict.js";
import type { CommandShape } from "../../../runners/command/describe.js";
import { isWithin } from "../../../runners/projects/project.js";
import { readSmallFile } from "../../../runners/shared/files.js";
import type { ChangedFile } from "../../change/change.js";
import { withCopy } from "./copy.js";
import { execute } from "./execute.js";
import { changesFor, type Job, runOnWork } from "./job.js";
import { judgeRun } from "./judge.js";
import type { CommandResult } from "./triage.js";

export interface TypecheckPlan {
  line: string;
  /** Build mode writes files, so it runs in a copy. */
  writes: boolean;
}

/** A plain `tsc` ignores project references, and passes having read nothing. This one follows them and lists what it read. */
export function planTypecheck({ direct, folder }: CommandShape): TypecheckPlan | null {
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
function readTypecheck(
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

export async function runTypecheck(plain: Job, { line, writes }: TypecheckPlan): Promise<CommandResult> {
  const job = { ...plain, line };
  const { check, session } = job;
  const run = await (writes
    ? withCopy(session, "work", (copy) => execute(check, copy, session, changesFor(job)))
    : runOnWork(job));
  const { output, unread, read } = readTypecheck(run.output, session.change.files, check.cwd);
  const result = await judgeRun(job, { ...run, output });
  if (result.status !== "passed" || unread.length === 0) return result;
  const findings = unread.slice(0, 10).map(
    (file): Finding => ({
      kind: "not-typechecked",
      severity: "info",
      file,
      line: 1,
      message: `\`${check.name}\` does not read this file.`,
    }),
  );
  return read > 0
    ? { ...result, findings }
    : { ...result, findings, settles: false, detail: "passed, but read none of the changed files" };
}
