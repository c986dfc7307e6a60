import { type Command, Option } from "commander";
import { HOST_NAMES, hostNamed } from "../../hosts/adapters/index.js";
import { type InitDialogue, type InitResult, init } from "../../hosts/setup/init.js";
import { assertUser } from "../../hosts/user-only.js";
import { CredenceError } from "../../platform/errors.js";
import { confirm } from "../confirm.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";
import { style, table } from "../style.js";

interface Flags {
  yes?: boolean;
  shared?: boolean;
  host?: string[];
  run: boolean;
  knownFailures?: boolean;
  strength?: boolean;
}

const MAX_LISTED = 10;
const COLOURS = {
  passed: style.green,
  failed: style.red,
  inconclusive: style.yellow,
  skipped: style.dim,
} as const;

function listed(lines: readonly string[]): string {
  const rest = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
  return [...lines.slice(0, MAX_LISTED), ...rest].map((line) => `  ${line}`).join("\n") || "  none";
}

function dialogueFor(io: Io, { yes, run, knownFailures = false, strength = false }: Flags): InitDialogue {
  if (yes)
    return {
      start: async () => {},
      recordFailures: async () => knownFailures,
      addStrength: async () => strength,
    };
  return {
    async start({ hosts, commands }) {
      if (!process.stdin.isTTY)
        throw new CredenceError(
          "bad-usage",
          "There is no terminal to ask in. Add --yes to go ahead without questions.",
        );
      io.warn(
        `Agents:\n${listed(hosts.map(({ title }) => title))}\nChecks:\n${commands.map((line) => `  ${line}`).join("\n") || "  none"}`,
      );
      if (
        await confirm(
          io,
          `Trust this repository, and run its checks ${run ? "now and " : ""}when an agent ends its turn?`,
          true,
        )
      )
        return;
      throw new CredenceError("cancelled", "Nothing was changed.");
    },
    async recordFailures(failing) {
      io.warn(`These tests fail already:\n${listed(failing)}`);
      return (
        knownFailures || confirm(io, "Record them in credence.yaml, so that they hold no work up?", true)
      );
    },
    addStrength: async () =>
      strength ||
      confirm(io, "Also check that the tests would notice a broken change? It takes longer.", false),
  };
}

function report({ project, hosts, checks, knownFailures, strength, next }: InitResult): string {
  const checkRows = checks.map(({ name, status, detail, durationMs, slow }) => [
    COLOURS[status](status),
    name,
    `${detail.split("\n")[0]}${durationMs ? style.dim(` (${(durationMs / 1000).toFixed(1)} s)`) : ""}${slow ? style.yellow(" too slow for a turn: left to the background") : ""}`,
  ]);
  const hostRows = hosts.map(({ name, hooks, changed }) => [
    hostNamed(name)?.title ?? name,
    hooks,
    changed ? "" : style.dim("already set up"),
  ]);
  return [
    `${style.green(hosts.length > 0 ? "The gate is set up" : "Credence is trusted")} in ${project}.`,
    hosts.length > 0 && `Hooks:\n${table(hostRows, "  ")}`,
    checks.length > 0 && `Checks:\n${table(checkRows, "  ")}`,
    knownFailures.length > 0 && `Recorded in credence.yaml as known failures:\n${listed(knownFailures)}`,
    strength
      ? "The strength of the tests is checked too."
      : checks.length > 0 &&
        style.dim("`credence init --strength` also checks that the tests would notice a broken change."),
    next.map((step) => `${style.yellow("To do:")} ${step}`).join("\n"),
    hosts.length > 0 &&
      "Start a new agent session to load the hooks. `credence doctor` proves that they work.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function define(command: Command): void {
  command
    .option("-y, --yes", "ask nothing, and leave credence.yaml alone unless a flag says otherwise")
    .option("--shared", "write the hooks into the repository, for the whole team")
    .addOption(
      new Option("--host <names...>", "set these agents up, in place of those that are found").choices(
        HOST_NAMES,
      ),
    )
    .option("--known-failures", "record the tests that fail already")
    .option("--strength", "also check that the tests would notice a broken change")
    .option("--no-run", "do not run the checks now")
    .addHelpText(
      "after",
      examples("credence init", `credence init --yes --host ${HOST_NAMES[0]}`, "credence init --shared"),
    )
    .action(
      action(async (io, flags: Flags) => {
        if (flags.knownFailures) await assertUser(io.cwd, "record known failures");
        const { cwd, signal, progress } = io;
        const scope = flags.shared ? "shared" : "personal";
        const result = await init({
          cwd,
          signal,
          progress,
          scope,
          hosts: flags.host?.flatMap((name) => hostNamed(name) ?? []),
          run: flags.run,
          dialogue: dialogueFor(io, flags),
        });
        io.result(result, () => report(result));
      }),
    );
}
