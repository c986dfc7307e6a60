import { LANGUAGES, languageOf } from "../../../languages/index.js";
import { literalGlob } from "../../../platform/globs.js";
import { findProjects } from "../../../runners/projects/index.js";
import { isWithin, type Kind, type Project, type Survey } from "../../../runners/projects/project.js";
import type { TreeReader } from "../../change/read-change.js";
import { surveyOf } from "../../change/survey.js";
import { withRecipes } from "../recipes/recipes.js";
import type { DetectedCheck } from "./detected.js";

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

function familyOf({ sample }: Project): string | undefined {
  return languageOf(sample)?.family;
}

/** Code in another language, where a project in the same folder has tests for that. */
function foreignCode(project: Project, all: readonly Project[]): string[] {
  const own = familyOf(project);
  const others = all.filter((other) => other.folder === project.folder && hasTests(other)).map(familyOf);
  return LANGUAGES.filter(({ family }) => own && family !== own && others.includes(family)).flatMap(
    ({ grammars }) => Object.keys(grammars).map((extension) => `!*.${extension}`),
  );
}

export async function detectIn(survey: Survey): Promise<DetectedCheck[]> {
  const projects = await withRecipes(await findProjects(survey), survey);
  // What a project imports reaches less than it does, and so is built before it.
  const ordered = projects.map((project) => ({
    project,
    size: project.coversAll ? Infinity : reach(project, projects).length,
    paths: [...(pathsOf(project, projects) ?? []), ...foreignCode(project, projects)],
  }));
  ordered.sort((a, b) => a.size - b.size || 0);
  const checks = ordered.flatMap(({ project, paths }) => {
    const { folder, commands, setUp } = project;
    return commands.map(({ kind, run, source, fallbacks = [], isExtra = false }) => ({
      type: "command" as const,
      name: folder ? `${run} (${folder})` : run,
      run,
      kind,
      ...(folder && { cwd: folder }),
      ...(paths.length > 0 && { paths }),
      origin: { source, fallbacks, isExtra, family: familyOf(project), setUp },
    }));
  });
  // The extras come last, so that they cannot use up the budget of the tests.
  const place = ({ kind, origin }: (typeof checks)[number]): number =>
    ORDER.indexOf(kind) + (origin.isExtra ? ORDER.length : 0);
  return checks.sort((a, b) => place(a) - place(b));
}

/** The build, typecheck, lint and test commands of one tree, for the working folder at `root`. */
export async function detectChecks(tree: TreeReader, root: string): Promise<DetectedCheck[]> {
  return detectIn(await surveyOf(tree, root));
}
