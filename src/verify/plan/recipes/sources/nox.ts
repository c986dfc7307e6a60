import { lineOf } from "../data.js";
import { namedTasks, type Source, type Step, UNKNOWN } from "../source.js";

const TOKEN = /#.*|\w?"[^"\n]*"|\w?'[^'\n]*'|[\w.*]+|\S/g;
const MAX_CALL_LENGTH = 2000;

/** The arguments of the call whose opening bracket precedes `code`, each as its tokens. */
function argumentsOf(code: string): string[][] {
  const found: string[][] = [[]];
  let depth = 0;
  for (const [token] of code.slice(0, MAX_CALL_LENGTH).matchAll(TOKEN)) {
    depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
    if (depth < 0) break;
    if (token === "," && depth === 0) found.push([]);
    else if (!token.startsWith("#")) found.at(-1)?.push(token);
  }
  return found.filter((tokens) => tokens.length > 0);
}

function literal(token = ""): string {
  const [, prefix, value] = /^(\w?)["'](.*).$/.exec(token) ?? [];
  return (prefix === "f" ? value?.replace(/\{[^{}]*\}/g, () => UNKNOWN) : value) ?? UNKNOWN;
}

function stepOf(call: string): Step {
  const all = argumentsOf(call);
  // What is unpacked with a star is nearly always the user's own arguments.
  const words = all.filter(([first, second]) => second !== "=" && !first?.startsWith("*"));
  const given = all.find(([name, sign]) => name === "env" && sign === "=") ?? [];
  const pairs = given.flatMap((token, at) =>
    token === ":" ? [[literal(given[at - 1]), literal(given[at + 1])]] : [],
  );
  return {
    run: lineOf(words.map((tokens) => (tokens.length === 1 ? literal(tokens[0]) : UNKNOWN))),
    env: Object.fromEntries(pairs),
  };
}

/** The file is a program, and is not run: only the calls of `session.run` whose words are written out are read. */
export const nox: Source = {
  files: /^noxfile\.py$/,
  read(code) {
    const sessions = new Map<string, Step[]>();
    for (const definition of code.split(/^def /m).slice(1)) {
      const [, name = "", session] = /^(\w+)\(\s*(\w+)/.exec(definition) ?? [];
      sessions.set(name, definition.split(`${session}.run(`).slice(1).map(stepOf));
    }
    const { steps, follow } = namedTasks(/^nox$/, sessions);
    return {
      steps,
      follow(argv) {
        // A session for one interpreter is called as `tests-3.12`.
        const found = follow?.(argv.map((word) => word.replace(/-[\d$].*|\(.*/, "")));
        return found?.length === 0 && !argv.some((word) => /^(-[se]|--sessions?)$/.test(word))
          ? steps
          : found;
      },
    };
  },
};
