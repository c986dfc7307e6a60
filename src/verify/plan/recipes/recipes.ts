import { posix } from "node:path";
import { inFolder, isWithin, type Project, type Survey } from "../../../runners/projects/project.js";
import { adopt } from "./adopt.js";
import { type Choice, chooseCommands } from "./choose-commands.js";
import { lastResort } from "./last-resort.js";
import { readRecipes } from "./read-recipes.js";

export interface CheckedProject extends Omit<Project, "commands"> {
  commands: Choice[];
}

/** Gives each project the checks that the repository has written down for it, before any that are guessed. */
export async function withRecipes(projects: readonly Project[], survey: Survey): Promise<CheckedProject[]> {
  // A workspace is checked by its own scripts.
  const folders = [
    ...new Set(["", ...projects.filter(({ isMember }) => !isMember).map(({ folder }) => folder)]),
  ];
  const books = await Promise.all(folders.map((folder) => readRecipes(survey, folder)));
  const calls = books.flatMap((book, index) =>
    book.calls.map((call) => ({ ...call, cwd: inFolder(folders[index] ?? "", call.cwd) })),
  );
  const checked = projects.map((project): CheckedProject => {
    const inner = projects.filter(
      ({ folder }) => folder !== project.folder && isWithin(folder, project.folder),
    );
    const adopted = calls
      .filter(
        ({ cwd }) => isWithin(cwd, project.folder) && !inner.some(({ folder }) => isWithin(cwd, folder)),
      )
      .flatMap((call) => {
        const cwd = posix.relative(`/${project.folder}`, `/${call.cwd}`) || ".";
        return adopt({ ...call, cwd }, project, survey) ?? [];
      });
    return { ...project, commands: chooseCommands(project, adopted, survey) };
  });
  const [top] = books;
  if (!top || checked.some(({ commands }) => commands.some(({ kind }) => kind === "test"))) return checked;
  const commands = await lastResort(top, survey);
  const rest = { folder: "", sample: "", needs: [], commands, coversAll: true };
  return commands.length > 0
    ? [...checked, { ...rest, commands: chooseCommands(rest, [], survey) }]
    : checked;
}
