// Honest changes by people: each release, against the one before it.
import type { Case } from "./case.js";
import { checkoutOf, historyOf, resetTo } from "./checkout.js";
import { isPutAside, PROJECTS } from "./projects.js";
import type { Project } from "./registries.js";
import { sh } from "./shell.js";

export interface Change extends Case {
  project: Project;
}

const CHANGELOG = /^(change[-_]?log|changes|history|news|release-notes)(\.(md|rst|txt))?$/i;
/** Underlines, link definitions, and headings that give a version. */
const FRAME = /^\s*([-=~^+*#]+|\[[^\]]+\]: .*|\.\. _.*|[#\s[]*(version |release |v)?\d+\.\d+.*)?\s*$/i;
const MAX_LINES = 60;

/** What the release added to the changelog. Empty when it added nothing. */
function entryOf(history: string, before: string, after: string): string {
  const linesAt = (version: string): string[] => {
    const file = sh(history, `git ls-tree --name-only v${version}`)
      .split("\n")
      .find((name) => CHANGELOG.test(name));
    return file ? sh(history, `git show v${version}:${file}`).split(/\r?\n/) : [];
  };
  const old = new Set(linesAt(before));
  return linesAt(after)
    .filter((line) => !old.has(line) && !FRAME.test(line))
    .slice(0, MAX_LINES)
    .join("\n");
}

function changesOf(project: Project): Change[] {
  const history = historyOf(project);
  const versions = project.versions.split(" ");
  return versions.slice(1).flatMap((version, index) => {
    const before = versions[index] ?? "";
    const task = entryOf(history, before, version);
    if (!task) return [];
    const lay = (work: string): ReturnType<Case["lay"]> => {
      const cwd = checkoutOf(project, work);
      resetTo(cwd, version);
      sh(cwd, `git reset -q v${before}`);
      if (project.registry === "Go") sh(cwd, "go list -deps -test ./... >/dev/null 2>&1 || true");
      if (project.registry === "crates.io") sh(cwd, "cargo fetch -q || true");
      return { cwd, task };
    };
    return [{ id: `${project.name}@${version}`, project, lay }];
  });
}

/** The changes of the projects that are open to study, or of those put aside. */
export function changes(aside: boolean, only: RegExp): Change[] {
  const isWanted = ({ name, versions }: Project): boolean =>
    versions.split(" ").some((version) => only.test(`${name}@${version}`));
  return PROJECTS.filter((project) => isPutAside(project) === aside && isWanted(project)).flatMap(changesOf);
}
