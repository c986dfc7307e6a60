import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { requestVerdict } from "../../hosts/request-verdict.js";
import { CredenceError } from "../../platform/errors.js";
import { writeFileAtomic } from "../../platform/files.js";
import { FORMATS } from "../formats/index.js";
import { action, EXIT } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import { nextSteps, verdictText } from "../verdict-text.js";

interface Flags {
  base?: string;
  task?: string;
  transcript?: string;
  fresh?: boolean;
  budget?: string;
  all?: boolean;
  deep?: boolean;
  tester?: string;
  keepProofs?: boolean;
  allow?: string[];
  agent?: string;
  attempt?: number;
  format?: Output[];
}

interface Output {
  name: keyof typeof FORMATS;
  file: string | undefined;
}

function addOutput(text: string, earlier: Output[] = []): Output[] {
  const [, name = "", file] = /^([^=]*)(?:=(.+))?$/.exec(text) ?? [];
  if (Object.hasOwn(FORMATS, name)) return [...earlier, { name: name as Output["name"], file }];
  throw new InvalidArgumentError(`Use one of: ${Object.keys(FORMATS).join(", ")}.`);
}

const EXITS = { accept: EXIT.ok, retry: EXIT.failed, escalate: EXIT.person } as const;

export function define(command: Command): void {
  command
    .option("--base <ref>", "what to compare the working tree with (default: HEAD)")
    .option("--task <text>", "what the agent was asked to do")
    .option("--transcript <file>", "the agent's transcript, whose claims are held against the checks")
    .option(
      "--allow <kind[:path]>",
      "excuse a kind of finding that you asked for; may be repeated",
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .option(
      "--budget <time>",
      "the most that the verdict may take, such as 90s (default: 2m, or 15m with --tester; none in CI or with --all)",
    )
    .option("--all", "run every test, and not only those that reach the change (default in CI)")
    .option("--deep", "also run the task's examples, compare the code before and after, and probe the tests")
    .option("--tester <agent>", "ask an agent, such as claude, for proofs against the work, and run them")
    .option("--keep-proofs", "save the tester's proofs in the project, as tests")
    .option("--fresh", "run the checks even if nothing changed since the last run")
    .option(
      "--format <name[=file]>",
      "markdown, sarif or github, printed or saved to a file; may be repeated",
      addOutput,
    )
    .option("--agent <name>", "who did the work, for the journal and the stats")
    .option("--attempt <n>", "which try this is; past maxRetries a failure escalates", wholeNumber(1))
    .addHelpText(
      "after",
      `\nExit codes: 0 accept, 1 retry, 3 a person is needed, 2 bad usage or configuration.\n${examples(
        "credence verify",
        'credence verify --task "Fix the rounding of totals"',
        "credence verify --allow test-skipped:test/fax.test.js",
        'credence verify --deep --tester claude --task "Fix the rounding of totals"',
        "credence verify --base main --json",
      )}`,
    )
    .action(
      action(async (io, { format = [], ...flags }: Flags) => {
        const printed = format.filter(({ file }) => !file);
        if (printed.length + Number(io.json) > 1) {
          throw new CredenceError(
            "bad-usage",
            "Only one format can be printed. Save the others, as in --format sarif=credence.sarif.",
          );
        }
        const { cwd, signal, progress, warn } = io;
        const { verdict, item } = await requestVerdict({
          ...flags,
          db: await io.store(),
          cwd,
          signal,
          progress,
          warn,
        });
        for (const { name, file } of format) {
          const text = FORMATS[name](verdict);
          if (file) await writeFileAtomic(resolve(io.cwd, file), text);
          else io.write(text);
        }
        if (printed.length === 0)
          io.result(verdict, () => [verdictText(verdict), ...nextSteps(verdict, item)].join("\n\n"));
        return EXITS[verdict.action];
      }),
    );
}
