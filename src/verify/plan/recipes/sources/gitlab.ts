import { yamlData } from "../../../../platform/yaml-data.js";
import { list, table, texts, variables } from "../data.js";
import type { Source } from "../source.js";

export const gitlab: Source = {
  files: /^\.gitlab-ci\.yml$/,
  read(yaml) {
    const file = table(yamlData(yaml));
    const steps = Object.entries(file).flatMap(([name, own]) => {
      const parents = texts(table(own).extends).map((parent) => table(file[parent]));
      const job: Record<string, unknown> = Object.assign({}, ...parents, table(own));
      if (name.startsWith(".") || job.services || job.allow_failure === true || job.when === "manual")
        return [];
      const run = texts([list(job.before_script), list(job.script)].flat(3)).join("\n");
      const env = variables(file.variables, job.variables);
      const rows = list(table(job.parallel).matrix).flatMap((row) =>
        Object.entries(table(row)).flatMap(([key, values]) =>
          texts(values).map((value) => ({ [key]: value })),
        ),
      );
      return (rows.length > 0 ? rows : [{}]).map((row) => ({ run, env: { ...env, ...row } }));
    });
    return { steps };
  },
};
