import { yamlData } from "../../../../platform/yaml-data.js";
import { list, substitute, table, text, variables } from "../data.js";
import { namedTasks, type Source, type Step, UNKNOWN } from "../source.js";

export const taskfile: Source = {
  files: /^taskfile(\.dist)?\.ya?ml$/i,
  read(yaml) {
    const file = table(yamlData(yaml));
    const stepsOf = (task: unknown): Step[] => {
      const own = table(task);
      const values = variables({ CLI_ARGS: "", ROOT_DIR: ".", TASKFILE_DIR: "." }, file.vars, own.vars);
      const fill = (line: string): string =>
        substitute(line, /\{\{([^{}]*)\}\}/g, (name) => values[name.slice(1)] ?? UNKNOWN);
      const before = list(own.deps).map((other) => ({ task: table(other).task ?? other }));
      return [...before, ...list(own.cmds ?? own.cmd ?? task)].flatMap((command): Step[] => {
        const { cmd = command, task: other } = table(command);
        if (text(other)) return [{ run: `task ${other}` }];
        const run = text(cmd);
        return run
          ? [{ run: fill(run), cwd: fill(text(own.dir) ?? "."), env: variables(file.env, own.env) }]
          : [];
      });
    };
    const tasks = Object.entries(table(file.tasks)).map(([name, task]) => [name, stepsOf(task)] as const);
    return namedTasks(/^(go-)?task$/, new Map(tasks), "default");
  },
};
