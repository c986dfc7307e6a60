import { parse } from "smol-toml";
import { lineOf, list, substitute, table, text, texts, variables } from "../data.js";
import { namedTasks, type Source, type Step } from "../source.js";

/** Task runners whose tables are nearly alike: the program, and where it keeps its tasks under `tool`. */
const TOOLS = [
  ["poe", "poe", "tasks"],
  ["pdm", "pdm", "scripts"],
  ["rye", "rye", "scripts"],
  ["task", "taskipy", "tasks"],
  ["pixi", "pixi", "tasks"],
] as const;

function stepsOf(task: unknown, program: string, names: readonly string[]): Step[] {
  const own = table(task);
  const body = text(task) ?? own.cmd ?? own.shell;
  const line = Array.isArray(body) ? lineOf(texts(body)) : text(body);
  const parts = Array.isArray(task) ? task : (own.sequence ?? own.composite ?? own.chain ?? own.ref);
  const inner = [...list(own.deps ?? own["depends-on"]), ...list(parts)].flatMap((part): Step[] => {
    const [name = ""] = text(part)?.split(" ") ?? [];
    return names.includes(name) ? [{ run: `${program} ${name}` }] : stepsOf(part, program, names);
  });
  const run = line && substitute(line, /(?:\$POE_EXTRA_ARGS|\{args):?([^{}\s]*)\}?/g, (fallback) => fallback);
  const cwd = text(own.cwd ?? own.working_dir);
  return [...inner, ...(run ? [{ run, cwd }] : [])].map((step) => ({ env: variables(own.env), ...step }));
}

/** Poe the Poet, PDM, Rye, taskipy and Pixi. */
export const pyprojectTasks: Source = {
  files: /^(pyproject|pixi)\.toml$/,
  read(content, path) {
    if (path !== "pixi.toml" && !TOOLS.some(([, tool]) => content.includes(`tool.${tool}`)))
      return { steps: [] };
    const tools = path === "pixi.toml" ? { pixi: parse(content) } : table(parse(content), "tool");
    const books = TOOLS.map(([program, ...keys]) => {
      const tasks = table(tools, ...keys);
      const names = Object.keys(tasks);
      return namedTasks(
        new RegExp(`^${program}$`),
        new Map(names.map((name) => [name, stepsOf(tasks[name], program, names)])),
      );
    });
    return {
      steps: books.flatMap(({ steps }) => steps),
      // `pdm run` also runs programs that are no task.
      follow: (argv) => books.map((book) => book.follow?.(argv)).find((steps) => steps?.length),
    };
  },
};
