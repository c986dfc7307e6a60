import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../platform/paths.js";
import { COMMANDS } from "./command-table.js";
import { examples } from "./options.js";

function addJsonOption(command: Command): void {
  command.option("--json", "print one JSON value on stdout");
  for (const child of command.commands) addJsonOption(child);
}

/** The command tree. Only the commands in `names` are loaded; the rest are there to be listed. */
export async function createProgram(names: readonly string[]): Promise<Command> {
  const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
  const program = new Command("credence")
    .description("Tells you when to trust an AI agent's work and when to step in.")
    .version(version)
    .option("--json", "print one JSON value on stdout")
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText(
      "after",
      examples(
        'credence verify --task "Fix the rounding of totals"',
        "credence init",
        'credence research "Does sleep improve memory?" --add papers/',
        "credence factcheck draft.md",
      ),
    )
    .addHelpText(
      "after",
      "\nExit codes: 0 go ahead, 1 the work failed, 2 bad usage or input, 3 a person is needed.",
    );
  const loadsAll = names.some((name) => COMMANDS[name]?.loadsAll);
  for (const [name, entry] of Object.entries(COMMANDS)) {
    const command = program
      .command(name)
      .helpGroup(entry.group)
      .summary(entry.summary)
      .description(`${entry.summary}.`);
    if (!loadsAll && !names.includes(name)) continue;
    (await entry.load()).define(command);
    addJsonOption(command);
  }
  return program;
}
