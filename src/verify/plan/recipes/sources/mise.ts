import { parse } from "smol-toml";
import { substitute, table, text, texts, variables } from "../data.js";
import { namedTasks, type Source, type Step, UNKNOWN } from "../source.js";

export const mise: Source = {
  files: /^(\.?mise|\.config\/mise|(\.config\/|\.)?mise\/config)\.toml$/,
  read(content) {
    const file = parse(content);
    const values = variables(file.vars);
    const fill = (line: string): string =>
      substitute(line, /\{\{([^{}]*)\}\}/g, (name) =>
        name === "config_root" ? "." : (values[name.replace(/^vars\./, "")] ?? UNKNOWN),
      );
    const names = Object.keys(table(file.tasks));
    const stepsOf = (task: unknown): Step[] => {
      const { run = task, depends, dir, env } = table(task);
      const before = texts(depends).flatMap((name) =>
        name.endsWith("*") ? names.filter((other) => other.startsWith(name.slice(0, -1))) : name,
      );
      return [
        ...before.map((name) => ({ run: `mise run ${name}` })),
        ...texts(run).map((line) => ({
          run: fill(line),
          cwd: fill(text(dir) ?? "."),
          env: variables(file.env, env),
        })),
      ];
    };
    return namedTasks(/^mise$/, new Map(names.map((name) => [name, stepsOf(table(file.tasks)[name])])));
  },
};
