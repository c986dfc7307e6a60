import { posix } from "node:path";
import type { CommandCheck } from "../../platform/config/checks/command.js";
import { runnersFor } from "../index.js";
import type { Commands, ProjectFolder } from "../runner.js";

/** What a detector may look at: the files of one tree, and the programs on this machine. */
export interface Survey {
  /** Paths from the repository's root. */
  files: readonly string[];
  has(path: string): boolean;
  read(path: string): Promise<string | null>;
  /** Whether the working folder has this path, tracked or not. It may also be absolute. */
  onDisk(path: string): boolean;
  onPath(program: string): boolean;
  /** The working folder. */
  root: string;
}

export type Kind = NonNullable<CommandCheck["kind"]>;

export interface Command {
  kind: Kind;
  run: string;
  /** It runs a script of the project's manifest, and so outranks any recipe. */
  isDeclared?: boolean;
  /** The file of the recipe that it comes from. */
  source?: string;
}

/** A folder with commands of its own. The root is "". */
export interface Project {
  folder: string;
  /** The path of a file in its language. */
  sample: string;
  /** The folders of the projects that it imports. */
  needs: string[];
  /** Of its test commands, the first that can run counts. */
  commands: Command[];
  /** The words that run a call in the project's own environment. Null for a checker that is not installed there. */
  launch?(argv: readonly string[]): readonly string[] | null;
  /** The command that installs what its tests need. */
  setUp?: string;
  /** Its commands also cover the projects beneath it. */
  coversAll?: boolean;
  /** It is a workspace, and so rests on the settings and packages around it. */
  isMember?: boolean;
  /** It has no manifest, and may be only a few scripts in another project. These paths then affect it. */
  strayPaths?: string[];
}

export type Detector = (survey: Survey) => Promise<Project[]>;

const NOT_A_PROJECT =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[-_]party|_*(tests?|fixtures?)_*|testdata|examples?|samples?|templates?|demos?|docs?|bench(es|marks?)?)\//i;
const MAX_DEPTH = 3;

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function inFolder(folder: string, path: string): string {
  return posix.join(folder, path).replace(/^\.$|\/$/, "");
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

export function filesNamed(files: readonly string[], name: RegExp): string[] {
  return files.filter((path) => name.test(path.slice(path.lastIndexOf("/") + 1)));
}

/** The folders that hold such a manifest, leaving out samples and fixtures. Outermost first. */
export function foldersWith({ files }: Pick<Survey, "files">, manifest: RegExp): string[] {
  const found = filesNamed(files, manifest).filter(
    (path) => path.split("/").length <= MAX_DEPTH + 1 && !NOT_A_PROJECT.test(path),
  );
  return [...new Set(found.map(folderOf))].sort((a, b) => a.length - b.length);
}

export function outermost(folders: readonly string[]): string[] {
  return folders.filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));
}

/** The files under a folder, by their paths from there. */
export function filesIn(survey: Survey, folder: string): readonly string[] {
  if (folder === "") return survey.files;
  return survey.files
    .filter((path) => path.startsWith(`${folder}/`))
    .map((path) => path.slice(folder.length + 1));
}

export function viewOf(survey: Survey, folder: string): ProjectFolder {
  return {
    files: filesIn(survey, folder),
    read: async (...paths) =>
      (await Promise.all(paths.map((path) => survey.read(inFolder(folder, path))))).join("\n"),
    installed: survey.onPath,
  };
}

export function listed(commands: Commands): Project["commands"] {
  return Object.entries(commands).map(([kind, run]) => ({ kind: kind as Kind, run }));
}

/** The test commands of the runners for files like `sample` that the project may use, the likeliest first. */
export async function runnerCommands(project: ProjectFolder, sample: string): Promise<string[]> {
  const found = await Promise.all(runnersFor(sample).map(({ detect }) => detect(project)));
  return found.flatMap((commands) => commands?.test ?? []);
}
