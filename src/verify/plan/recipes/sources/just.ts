import { substitute } from "../data.js";
import { namedTasks, type Source, type Step, UNKNOWN } from "../source.js";

const ASSIGNMENT = /^(export +)?([\w-]+) *:= *(.*)/gm;
const RECIPE =
  /^@?([\w-]+)((?: (?:[^:"'\n]|"[^"\n]*"|'[^'\n]*')*)?):(?!=)(.*)((?:\n(?:[ \t].*)?(?=\n|$))*)/gm;
const PARAMETER = /([*+$]*)([\w-]+)(?:=("[^"]*"|'[^']*'|\S+))?/g;

function literal(value: string): string {
  return /^(["'])([^"']*)\1\s*(#.*)?$/.exec(value)?.[2] ?? UNKNOWN;
}

export const just: Source = {
  files: /^\.?justfile$/i,
  read(content) {
    const text = content.replaceAll("\\\n", " ");
    const assignments = [...text.matchAll(ASSIGNMENT)].map(([, exported, name = "", value = ""]) => ({
      exported,
      pair: [name, literal(value)] as const,
    }));
    const env = Object.fromEntries(assignments.filter(({ exported }) => exported).map(({ pair }) => pair));
    const recipes = new Map<string, Step[]>();
    for (const [, name = "", parameters = "", needs = "", body = ""] of text.matchAll(RECIPE)) {
      const values = new Map(assignments.map(({ pair }) => pair));
      for (const [, sign = "", key = "", value] of parameters.matchAll(PARAMETER))
        values.set(key, value ? literal(value) : sign.includes("*") ? "" : UNKNOWN);
      const script = substitute(body, /\{\{([^{}]*)\}\}/g, (key) => values.get(key) ?? UNKNOWN).trim();
      // Each line has a shell of its own, unless the recipe is a script.
      const lines = script.startsWith("#!")
        ? [script]
        : script.split("\n").map((line) => line.replace(/^[\s@-]+/, ""));
      const before =
        needs
          .replace(/#.*/, "")
          .match(/[\w-]+/g)
          ?.map((other) => `just ${other}`) ?? [];
      recipes.set(
        name,
        [...before, ...lines].map((run) => ({ run, env })),
      );
    }
    return namedTasks(/^just$/, recipes, [...recipes.keys()][0]);
  },
};
