import { parse } from "smol-toml";
import { substitute, table, texts, variables } from "../data.js";
import { checkTasks, type Source, type Step, UNKNOWN } from "../source.js";

function fill(line: string): string {
  return substitute(line.replace(/^- /, ""), /(?<!\$)\{([^{}]*)\}/g, (name) =>
    name === "root"
      ? "."
      : /^(args|env)\b/.test(name)
        ? (/^(?:args|env:\w+):(.*)/.exec(name)?.[1] ?? "")
        : UNKNOWN,
  );
}

export const hatch: Source = {
  files: /^(hatch|pyproject)\.toml$/,
  read(content, path) {
    if (!content.includes("envs")) return { steps: [] };
    const environments = table(parse(content), ...(path === "hatch.toml" ? [] : ["tool", "hatch"]), "envs");
    const setting = (name: string, key: string): Record<string, unknown> => ({
      ...table(environments, "default", key),
      ...table(environments, name, key),
    });
    const script = (environment: string, name: string): Step[] => {
      const scripts = setting(environment, "scripts");
      return texts(scripts[name]).map((line) => {
        // A script may start with the name of another.
        const [first = ""] = line.split(" ");
        const run =
          first !== name && Object.hasOwn(scripts, first) ? `hatch run ${environment}:${first}` : fill(line);
        return { run, env: variables(setting(environment, "env-vars")) };
      });
    };
    const steps = Object.keys(environments).flatMap((environment) => {
      const names = Object.keys(table(environments, environment, "scripts"));
      const own =
        checkTasks([environment.replace("hatch-", "")]).length > 0 && names.includes("run") ? ["run"] : [];
      return [...own, ...checkTasks(names)].flatMap((name) => script(environment, name));
    });
    return {
      steps,
      follow([program, verb, ...args]) {
        if (program !== "hatch" || verb !== "run") return undefined;
        const [name = "", environment = "default"] = (args.find((word) => !/^[-+]/.test(word)) ?? "")
          .split(":")
          .reverse();
        const found = script(environment, name);
        return found.length > 0 ? found : undefined;
      },
    };
  },
};
