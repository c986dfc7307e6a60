import { posix } from "node:path";
import { type Command, parse, type Statement, type Word, type WordPart } from "unbash";
import { type Step, UNKNOWN, type Variables } from "./source.js";

/** One command of a step, with its variables filled in. A word that cannot be known holds `UNKNOWN`. */
export interface PlainCommand {
  argv: string[];
  cwd: string;
  env: Variables;
}

interface Shell {
  cwd: string;
  env: Record<string, string>;
}

const ARGUMENTS = /^[@*1-9]$/;

function valueOfPart(part: WordPart, env: Variables): string {
  const lookUp = (name: string): string | undefined =>
    ARGUMENTS.test(name) ? "" : Object.hasOwn(env, name) ? env[name] : undefined;
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "Glob":
      return part.value;
    case "DoubleQuoted":
      return part.parts.map((inner) => valueOfPart(inner, env)).join("");
    case "SimpleExpansion":
      return lookUp(part.text.slice(1)) ?? UNKNOWN;
    case "ParameterExpansion":
      if (part.operation?.type === "Default" && /[-=]/.test(part.operation.operator))
        return lookUp(part.parameter) || valueOfWord(part.operation.operand, env);
      return part.operation ? UNKNOWN : (lookUp(part.parameter) ?? UNKNOWN);
    default:
      return UNKNOWN;
  }
}

function valueOfWord(word: Word, env: Variables): string {
  return word.parts?.map((part) => valueOfPart(part, env)).join("") ?? word.value;
}

/** The shell splits what an unquoted variable holds. */
function wordsOf(word: Word, env: Variables): string[] {
  const value = valueOfWord(word, env);
  const isBare = word.parts?.every(({ type }) => !type.endsWith("Quoted")) && word.text.includes("$");
  return (isBare ? value.split(/\s+/) : [value]).filter(Boolean);
}

function commandOf(node: Command, shell: Shell): PlainCommand | undefined {
  const assigned: Record<string, string> = {};
  const argv = node.name ? wordsOf(node.name, shell.env) : [];
  for (const part of [...node.prefix, ...node.args]) {
    if (part.type === "Word") argv.push(...wordsOf(part, shell.env));
    else if (part.type === "Assignment" && part.value.type === "Word")
      assigned[part.name] = valueOfWord(part.value, shell.env);
  }
  const [program = "export", target = ""] = argv;
  if (program === "export") Object.assign(shell.env, assigned);
  // A script that goes to a folder which it works out is nearly always going to the project's.
  else if (program === "cd") shell.cwd = target.includes(UNKNOWN) ? shell.cwd : posix.join(shell.cwd, target);
  else return { argv, cwd: shell.cwd, env: { ...shell.env, ...assigned } };
}

function walk(node: Statement["command"], shell: Shell): PlainCommand[] {
  const inList = (list: readonly Statement[], inner: Shell): PlainCommand[] =>
    list.flatMap(({ command }) => walk(command, inner));
  const apart = (): Shell => ({ cwd: shell.cwd, env: { ...shell.env } });
  switch (node.type) {
    case "Command": {
      const command = commandOf(node, shell);
      return command ? [command] : [];
    }
    case "Pipeline":
    case "AndOr":
      return node.commands.flatMap((part) => walk(part, shell));
    case "Redirected":
      return walk(node.command, shell);
    case "BraceGroup":
      return inList(node.body.commands, shell);
    case "Subshell":
      return inList(node.body.commands, apart());
    case "If":
      return [node.clause, node.then, ...node.elif.map((branch) => branch.then), node.else].flatMap((list) =>
        inList(list?.commands ?? [], apart()),
      );
    case "For":
    case "While":
      return inList(node.body.commands, apart());
    case "TestCommand":
      return [];
    default:
      return [{ argv: [UNKNOWN], cwd: shell.cwd, env: {} }];
  }
}

/** The commands of a step, in order. Nothing is run. */
export function plainCommands({ run, cwd = ".", env }: Step): PlainCommand[] {
  const shell = { cwd: posix.normalize(cwd), env: { ...env } };
  return parse(run).commands.flatMap(({ command }) => walk(command, shell));
}
