import { substitute } from "../data.js";
import { namedTasks, type Source, type Step, UNKNOWN } from "../source.js";

const ASSIGNMENT = /^(export +)?(\w+)[ \t]*([:?+!]*)=[ \t]*([^#\n]*)/gm;
const RULE = /^([\w.][\w ./-]*):(?![:=])([^=;\n]*)(?:;(.*))?$((?:\n(?:[\t#].*)?(?=\n|$))*)/gm;
/** Keeps a dollar that is meant for the shell from being read as make's. */
const DOLLAR = "\0";

export const make: Source = {
  files: /^(GNUmakefile|[Mm]akefile)$/,
  read(content) {
    const text = content.replaceAll("\\\n", " ").replaceAll("$$", DOLLAR);
    const values = new Map(Object.entries({ MAKE: "make", CURDIR: ".", PWD: ".", CC: "cc", CXX: "g++" }));
    const exported: string[] = [];
    for (const [, isExported, name = "", operator, value = ""] of text.matchAll(ASSIGNMENT)) {
      const old = values.get(name);
      if (isExported) exported.push(name);
      if (operator === "+") values.set(name, `${old ?? ""} ${value.trim()}`);
      else if (operator !== "?" || old === undefined)
        values.set(name, operator === "!" ? UNKNOWN : value.trim());
    }
    const fill = (line: string): string =>
      substitute(line, /\$[({]([^(){}]*)[)}]/g, (name) =>
        /^\w+$/.test(name) && `$(${name})` !== UNKNOWN ? (values.get(name) ?? "") : `${DOLLAR}<>`,
      )
        .replaceAll(`${DOLLAR}<>`, () => UNKNOWN)
        .replaceAll(DOLLAR, "$");
    const env = Object.fromEntries(exported.map((name) => [name, fill(`$(${name})`)]));
    const rules = new Map<string, Step[]>();
    for (const [, targets = "", needs = "", first = "", body = ""] of text.matchAll(RULE)) {
      const before =
        fill(needs.replace(/#.*/, ""))
          .match(/[\w./-]+/g)
          ?.map((other) => `make ${other}`) ?? [];
      const lines = `${first}${body}`.split("\n").map((line) => fill(line).replace(/^[\s@+-]+/, ""));
      const steps = [...before, ...lines].filter(Boolean).map((run) => ({ run, env }));
      for (const target of targets.trim().split(/ +/))
        rules.set(target, [...(rules.get(target) ?? []), ...steps]);
    }
    const { steps, follow } = namedTasks(
      /^g?make$/,
      rules,
      [...rules.keys()].find((name) => !name.startsWith(".")),
    );
    // With these options it reads another file.
    return {
      steps,
      follow: (argv) => (argv.some((word) => /^-[Cf]/.test(word)) ? undefined : follow?.(argv)),
    };
  },
};
