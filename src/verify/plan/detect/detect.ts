import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { literalGlob } from "../../../platform/globs.js";
import { findProgram } from "../../../platform/process.js";
import type { TreeReader } from "../../change/read-change.js";
import { detectMake } from "./make.js";
import { detectByManifest } from "./manifests.js";
import { detectNode } from "./node.js";
import { type Detector, isWithin, type Kind, type Project, type Survey } from "./project.js";
import { detectPython } from "./python.js";

const DETECTORS: readonly Detector[] = [detectNode, detectPython, detectByManifest];
const ORDER: readonly Kind[] = ["build", "typecheck", "lint", "test"];

/** The project's folder and those of all that it imports, directly or not. */
function reach(project: Project, all: readonly Project[]): string[] {
  const folders = new Set([project.folder, ...project.needs]);
  for (const folder of folders) {
    for (const other of all) if (other.folder === folder) for (const need of other.needs) folders.add(need);
  }
  return [...folders];
}

function hasTests({ commands }: Project): boolean {
  return commands.some(({ kind }) => kind === "test");
}

/** A change can affect a project unless it belongs to another one that the project does not import. */
function pathsOf(project: Project, all: readonly Project[]): string[] | undefined {
  const reached = reach(project, all);
  const isUnderAnother = all.some((other) => other !== project && other.folder === "" && hasTests(other));
  if (isUnderAnother && project.strayPaths) return project.strayPaths;
  if (isUnderAnother && !project.isMember && !reached.includes(""))
    return reached.map((folder) => `/${literalGlob(folder)}`);
  const apart = all.filter(
    ({ folder }) =>
      folder !== "" &&
      project.folder !== "" &&
      !reached.some((own) => isWithin(own, folder)) &&
      !(project.coversAll && isWithin(folder, project.folder)),
  );
  return apart.length > 0 ? [...new Set(apart.map(({ folder }) => `!/${literalGlob(folder)}`))] : undefined;
}

export async function detectIn(survey: Survey): Promise<CommandCheck[]> {
  const projects = (await Promise.all(DETECTORS.map((detect) => detect(survey)))).flat();
  if (!projects.some(hasTests)) projects.push(...(await detectMake(survey)));
  // What a project imports reaches less than it does, and so is built before it.
  const ordered = projects.map((project) => ({
    project,
    size: project.coversAll ? Infinity : reach(project, projects).length,
    paths: pathsOf(project, projects),
  }));
  ordered.sort((a, b) => a.size - b.size || 0);
  return ORDER.flatMap((wanted) =>
    ordered.flatMap(({ project: { folder, commands }, paths }) =>
      commands
        .filter(({ kind }) => kind === wanted)
        .map(({ kind, run }) => ({
          type: "command" as const,
          name: folder ? `${run} (${folder})` : run,
          run,
          kind,
          ...(folder && { cwd: folder }),
          ...(paths && { paths }),
        })),
    ),
  );
}

/** The build, typecheck, lint and test commands of one tree, for the working folder at `root`. */
export async function detectChecks(tree: TreeReader, root: string): Promise<CommandCheck[]> {
  const files = await tree.list();
  const present = new Set(files);
  return detectIn({
    files,
    has: (path) => present.has(path),
    read: async (path) => (present.has(path) ? tree.read(path) : null),
    onDisk: (path) => existsSync(join(root, path)),
    onPath: (program) => findProgram(program) !== undefined,
  });
}
