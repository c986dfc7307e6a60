import { type Command, type CompoundList, parse, type Redirection, type Statement } from "unbash";

/** One program that a command line runs. */
export interface SimpleCommand {
  /** Without wrappers such as `env`, `timeout` and `npx`. */
  argv: string[];
  /** The line can exit with 0 although this command failed or never ran: `| tail`, `|| true`, `; echo`, `&`. */
  masked: boolean;
  /** Files that its output is redirected to. */
  writes: string[];
  /** The here-document that it reads. */
  input: string;
}

type Node = Statement["command"] | CompoundList;

const MAX_DEPTH = 20;
const SHELL = /^(?:ba|z|da)?sh$/;
const WRAPPER = /^(?:env|time|timeout|nice|nohup|sudo|exec|stdbuf|xvfb-run|npx|bunx|uvx|cross-env)$/;
const RUNNER =
  /^(?:(?:uv|poetry|pipenv|pdm|hatch|rye|conda|mamba|micromamba|pixi|coverage) run|(?:bundle|pnpm|npm|yarn) exec|(?:pnpm|yarn) dlx)$/;
const PYTHON_MODULE = /^python[\d.]*(?: -[WX] ?\S+| -[bBEIOsu]+)* -[bBEIOsu]*m(?= )/;
const WRAPPER_OPTION_WITH_VALUE =
  /^(?:-n|-p|-u|-k|-s|--name|--prefix|--with|--python|--package|--extra|--group|--source|--rcfile|--omit|--include)$/;

export function programOf(word: string | undefined): string {
  return (word ?? "").slice((word ?? "").lastIndexOf("/") + 1);
}

/** The words joined by spaces, without the program's folder. */
export function callOf([program, ...args]: readonly string[] = []): string {
  return [programOf(program), ...args].join(" ");
}

function unwrap(argv: string[]): string[] {
  let start = 0;
  for (;;) {
    const program = programOf(argv[start]);
    const [moduleFlag] = PYTHON_MODULE.exec(callOf(argv.slice(start, start + 8))) ?? [];
    if (WRAPPER.test(program)) start += 1;
    else if (RUNNER.test(`${program} ${argv[start + 1]}`)) start += 2;
    else if (moduleFlag) start += moduleFlag.split(" ").length;
    else return argv.slice(start);
    while (/^(?:-|\w+=|[\d.]+[smh]?$)/.test(argv[start] ?? "")) {
      start += WRAPPER_OPTION_WITH_VALUE.test(argv[start] ?? "") ? 2 : 1;
    }
  }
}

function targetsOf(redirects: readonly Redirection[]): string[] {
  return redirects.flatMap((redirect) =>
    redirect.type === "Redirect" && /^&?>[>|]?$/.test(redirect.operator) && redirect.target
      ? redirect.target.value
      : [],
  );
}

class Walk {
  readonly found: SimpleCommand[] = [];
  private exitsOnError = false;
  private pipefail = false;

  statements(list: readonly Statement[], masked: boolean, depth: number): void {
    list.forEach(({ command, background }, index) => {
      // Even under `set -e`, the shell goes on after a failure inside an `&&` list.
      const stops = this.exitsOnError && command.type !== "AndOr";
      this.node(command, masked || background === true || (index < list.length - 1 && !stops), depth + 1);
    });
  }

  private node(node: Node, masked: boolean, depth: number): void {
    if (depth > MAX_DEPTH) return;
    switch (node.type) {
      case "Command":
        this.command(node, masked, depth);
        break;
      case "Pipeline": {
        const negated = node.prefixes.some((prefix) => prefix.type === "Negation");
        node.commands.forEach((part, index) => {
          this.node(part, masked || negated || (index < node.commands.length - 1 && !this.pipefail), depth);
        });
        break;
      }
      case "AndOr": {
        const last = node.commands.at(-1);
        const givesUp = last?.type === "Command" && last.name?.value === "exit" && last.args[0]?.text !== "0";
        const lastOr = (givesUp ? node.operators.slice(0, -1) : node.operators).lastIndexOf("||");
        node.commands.forEach((part, index) => {
          this.node(part, masked || (lastOr !== -1 && index <= lastOr + 1), depth);
        });
        break;
      }
      case "CompoundList":
        this.statements(node.commands, masked, depth);
        break;
      case "Subshell":
      case "BraceGroup":
        this.node(node.body, masked, depth);
        break;
      case "Redirected":
        this.node(node.command, masked, depth);
        break;
      case "If":
        for (const list of [node.clause, node.then, ...node.elif.map((branch) => branch.then), node.else]) {
          if (list) this.node(list, true, depth);
        }
        break;
      case "For":
      case "While":
        this.node(node.body, true, depth);
    }
  }

  private command(node: Command, masked: boolean, depth: number): void {
    const words = node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text));
    const argv = node.name ? unwrap([node.name.value, ...words]) : [];
    const program = programOf(argv[0]);
    const script = SHELL.test(program)
      ? argv[argv.findIndex((word) => /^-\w*c$/.test(word)) + 1 || -1]
      : undefined;
    if (program === "set" || script !== undefined) {
      const options = program === "set" ? words : words.slice(0, words.indexOf(script ?? ""));
      if (options.includes("pipefail")) this.pipefail = !options.includes("+o");
      const errexit = options.find((word) => /^[-+][a-z]*e[a-z]*$/.test(word));
      if (errexit) this.exitsOnError = errexit.startsWith("-");
    }
    if (script !== undefined) this.statements(parse(script).commands, masked, depth);
    else {
      const input = node.redirects.find((redirect) => redirect.type === "HereDoc")?.body.text ?? "";
      this.found.push({ argv, masked, writes: targetsOf(node.redirects), input });
    }
  }
}

/** The programs of a shell command line, in order, those inside `sh -c` included. Never throws. */
export function parseCommandLine(line: string): SimpleCommand[] {
  const walk = new Walk();
  try {
    walk.statements(parse(line).commands, false, 0);
  } catch {
    // Nesting that overflows the parser's stack is no command that anyone ran.
  }
  return walk.found;
}
