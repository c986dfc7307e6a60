import { CommanderError } from "commander";
import { codeOf, describeError } from "../platform/errors.js";
import { COMMANDS } from "./command-table.js";
import { EXIT, listenForInterrupts } from "./io.js";
import { createProgram } from "./program.js";
import { render, style, wantsColour } from "./style.js";

/** A reader that has gone, as `head` does, is no error. The command still finishes, and its exit code stands. */
function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (codeOf(error) !== "EPIPE") process.exit(EXIT.usage);
    });
  }
}

function usageError(error: CommanderError, command: string | undefined): { code: string; message: string } {
  const cause =
    error.code === "commander.help" ? "a command is missing" : error.message.replace(/^error: /, "");
  const help = ["credence", command, "--help"].filter(Boolean).join(" ");
  return {
    code: "bad-usage",
    message: `${cause.replace(/\s*\n/g, " ").replace(/\.$/, "")}. See \`${help}\`.`,
  };
}

/** Runs the CLI and sets the exit code. Never throws, and never exits 0 after a crash. */
export async function main(args: string[]): Promise<void> {
  ignoreClosedPipes();
  listenForInterrupts();
  const command = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  try {
    const program = await createProgram(command ? [command] : []);
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = thrown instanceof CommanderError ? usageError(thrown, command) : describeError(thrown);
    if (process.env.CREDENCE_DEBUG) console.error(thrown);
    if (args.includes("--json")) process.stdout.write(`${JSON.stringify({ error })}\n`);
    else
      process.stderr.write(
        `${render(`${style.red("error:")} ${error.message}`, wantsColour(process.stderr))}\n`,
      );
    process.exitCode = error.code === "cancelled" ? 130 : EXIT.usage;
  }
}
