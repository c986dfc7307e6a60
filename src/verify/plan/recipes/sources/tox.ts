import { posix } from "node:path";
import { parse } from "smol-toml";
import { lineOf, list, substitute, table, text, texts, variables } from "../data.js";
import { checkTasks, type Recipes, type Source, type Step, UNKNOWN } from "../source.js";

type Ini = Map<string, Map<string, string>>;

/** A line for some environments only, such as `py38,py39: ...`. */
const FACTORS = /^[\w!{][\w!{},.-]*: +/;

function readIni(content: string): Ini {
  const sections: Ini = new Map();
  let section = new Map<string, string>();
  let key = "";
  for (const line of content.replaceAll("\\\n", " ").split("\n")) {
    const heading = /^\[(.+)\]/.exec(line)?.[1];
    const [, name, value = ""] = /^(\w+) *[=:](.*)/.exec(line) ?? [];
    if (heading) {
      section = new Map();
      sections.set(heading, section);
    } else if (name) {
      // tox takes `setenv` and `set_env` alike.
      key = name.replaceAll("_", "").toLowerCase();
      section.set(key, value.trim());
    } else if (/^\s+[^\s#;]/.test(line)) section.set(key, `${section.get(key)}\n${line.trim()}`);
  }
  return sections;
}

function fill(line: string, root: string, ini: Ini = new Map()): string {
  return substitute(line, /(?<!\$)\{([^{}]*)\}/g, (name) => {
    const [, section = "", key = ""] = /^\[(.+)\](\w+)$/.exec(name) ?? [];
    if (section) return ini.get(section)?.get(key.replaceAll("_", "")) ?? "";
    if (/^(posargs|tty)\b|^env:/.test(name)) return /^(?:posargs|env:\w+):(.*)/.exec(name)?.[1] ?? "";
    if (/^(toxinidir|tox_?root)$/.test(name)) return root;
    if (/^env_?python$/.test(name)) return "python";
    return /^env_?bin_?dir$/.test(name) ? "bin" : /^[/:]$/.test(name) ? name : UNKNOWN;
  });
}

function stepsOf(commands: string[], folder: string, env: [string, string][], ini?: Ini): Step[] {
  const given = fill(folder, ".", ini) || ".";
  const cwd = given.includes(UNKNOWN) ? "." : given;
  const filled = (line: string): string => fill(line, posix.relative(`/${cwd}`, "/") || ".", ini);
  const lines = commands.flatMap((command) => filled(command).split("\n")).filter(Boolean);
  const plain = lines.filter((line) => !FACTORS.test(line));
  return [...plain, ...lines.filter((line) => FACTORS.test(line))].map((line) => ({
    run: line
      .replace(FACTORS, "")
      .replace(/^[-!] */, "")
      .replace("[]", ""),
    cwd,
    env: Object.fromEntries(env.map(([name, value]) => [name, filled(value)])),
  }));
}

/** An environment with no section of its own, such as `py312`, runs the base's commands. */
function recipesOf(base: Step[], named: ReadonlyMap<string, Step[]>): Recipes {
  const steps = [...base, ...checkTasks([...named.keys()]).flatMap((name) => named.get(name) ?? [])];
  return {
    steps,
    follow([program, ...args]) {
      if (program !== "tox") return undefined;
      const asked = /(?:^| )-e[= ]?(\S+)/.exec(args.join(" "))?.[1];
      return asked ? asked.split(",").flatMap((name) => named.get(name) ?? base) : steps;
    },
  };
}

function fromIni(content: string): Recipes {
  const ini = readIni(content);
  const environment = (section: string): Step[] => {
    const setting = (key: string): string => ini.get(section)?.get(key) ?? ini.get("testenv")?.get(key) ?? "";
    const env = [...setting("setenv").matchAll(/^(\w+) *= *(.*)/gm)];
    const pairs = env.map(([, name = "", value = ""]): [string, string] => [name, value]);
    return stepsOf([setting("commands")], setting("changedir"), pairs, ini);
  };
  const names = [...ini.keys()].flatMap((section) => /^testenv:(.+)/.exec(section)?.[1] ?? []);
  if (!ini.has("testenv") && names.length === 0) return { steps: [] };
  return recipesOf(
    environment("testenv"),
    new Map(names.map((name) => [name, environment(`testenv:${name}`)])),
  );
}

function fromToml(settings: Record<string, unknown>): Recipes {
  const environment = (own: unknown): Step[] => {
    const { commands, change_dir, set_env } = { ...table(settings.env_run_base), ...table(own) };
    const lines = list(commands).map((words) =>
      lineOf(list(words).flatMap((word) => text(word) ?? texts(table(word).default))),
    );
    return stepsOf(lines, text(change_dir) ?? "", Object.entries(variables(set_env)));
  };
  const named = Object.entries(table(settings.env)).map(([name, own]) => [name, environment(own)] as const);
  return recipesOf(environment({}), new Map(named));
}

export const tox: Source = {
  files: /^(tox\.(ini|toml)|setup\.cfg|pyproject\.toml)$/,
  read(content, path) {
    if (!path.endsWith(".toml")) return fromIni(content);
    if (path === "tox.toml") return fromToml(parse(content));
    if (!content.includes("tool.tox")) return { steps: [] };
    const settings = table(parse(content), "tool", "tox");
    return settings.legacy_tox_ini ? fromIni(String(settings.legacy_tox_ini)) : fromToml(settings);
  },
};
