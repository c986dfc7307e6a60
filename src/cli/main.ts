import { CommanderError } from "commander";
import { codeOf, describeError } from "../platform/errors.js";
import { COMMANDS } from "./command-table.js";
import { EXIT, listenForInterrupts } from "./io.js";
import { createProgram } from "./program.js";
import { render, style, wantsColour } from "./style.js";

/** How long a command has to stop by itself. Its processes and temporary folders end with this process. */
const GRACE_MS = 700;
const WIND_DOWN_MS = 10_000;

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

function tell(label: string, message: string): void {
  process.stderr.write(`${render(`${label} ${message}`, wantsColour(process.stderr))}\n`);
}

/** Runs the CLI and sets the exit code. Never throws, and never exits 0 after a crash. */
export async function main(args: string[]): Promise<void> {
  const command = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  const fail = (thrown: unknown): void => {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = thrown instanceof CommanderError ? usageError(thrown, command) : describeError(thrown);
    if (process.env.CREDENCE_DEBUG) console.error(thrown);
    if (args.includes("--json")) process.stdout.write(`${JSON.stringify({ error })}\n`);
    else tell(style.red("error:"), error.message);
    process.exitCode = error.code === "cancelled" ? 130 : EXIT.usage;
  };
  ignoreClosedPipes();
  process
    .removeAllListeners("warning")
    .on("warning", ({ message }) => tell(style.yellow("warning:"), message));
  listenForInterrupts(command && COMMANDS[command]?.windsDown ? WIND_DOWN_MS : GRACE_MS, (reason) => {
    if (process.exitCode === undefined) fail(reason);
    process.exit();
  });
  try {
    const program = await createProgram(command ? [command] : []);
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
  } catch (thrown) {
    fail(thrown);
  }
}
