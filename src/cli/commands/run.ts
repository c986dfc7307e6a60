import { resolve } from "node:path";
import type { Command } from "commander";
import { CredenceError } from "../../platform/errors.js";
import { userName } from "../../platform/user.js";
import { startRuns, validateChart } from "../../workflow/runs.js";
import { readTasks } from "../../workflow/task-list.js";
import { action, EXIT, type Io } from "../io.js";
import { examples, repeated } from "../options.js";
import { addDriveOptions, type DriveFlags, driveRuns, limitsOf } from "../run-driver.js";
import { style } from "../style.js";

interface Flags extends DriveFlags {
  input?: string[];
  task?: string[];
  tasks?: string;
  issue?: string[];
  label?: string;
  agent?: string;
  reviewer?: string;
  validate?: boolean;
}

function usage(message: string): never {
  throw new CredenceError("bad-usage", `${message} See \`credence run --help\`.`);
}

function parseInput(pair: string): [string, string] {
  const at = pair.indexOf("=");
  return at > 0
    ? [pair.slice(0, at).trim(), pair.slice(at + 1)]
    : usage(`--input takes KEY=VALUE, not "${pair}".`);
}

function warn(io: Io, warnings: Iterable<string>): void {
  for (const warning of warnings) io.warn(`${style.yellow("warning:")} ${warning}`);
}

async function run(io: Io, chart: string | undefined, flags: Flags): Promise<number> {
  if (flags.validate) {
    const report = await validateChart(chart ?? usage("--validate needs a chart file."), io.cwd);
    warn(io, report.warnings);
    io.result(report, () => `${chart} is ${style.green("valid")}.`);
    return EXIT.ok;
  }
  const inputs = Object.fromEntries((flags.input ?? []).map(parseInput));
  const tasks = [
    ...(flags.task ?? []),
    ...(flags.tasks ? await readTasks(resolve(io.cwd, flags.tasks)) : []),
  ];
  const { agent, reviewer, issue: issues, label, pr } = flags;
  if (!chart && tasks.length === 0 && !inputs.task && !issues && label === undefined)
    usage('Give a chart file, or a task with --task "what to do".');
  if (tasks.some((task) => !task.trim())) usage("A task cannot be empty.");
  if (chart && (flags.agent || flags.reviewer))
    usage("A chart names its own agents, so leave out --agent and --reviewer.");

  const options = { cwd: io.cwd, chart, inputs, tasks, issues, label, pr, agent, reviewer, by: userName() };
  const said = new Set<string>();
  const ids = await startRuns(
    await io.store(),
    { ...options, limits: limitsOf(flags) },
    ({ id, warnings }) => {
      warn(
        io,
        warnings.filter((warning) => !said.has(warning) && said.add(warning)),
      );
      if (!flags.detach) io.progress(`Started ${id}`);
    },
  );
  if (ids.length > 0)
    return driveRuns(io, ids, flags, { asList: (flags.tasks ?? label) !== undefined || ids.length > 1 });
  io.result([], () => `Every open issue with the label "${label}" has a run already.`);
  return EXIT.ok;
}

export function define(command: Command): void {
  command
    .argument("[chart]", "an org chart; without one, an engineer does the task and a reviewer checks it")
    .option("--task <text>", "the task; repeat it for one run each", repeated)
    .option("--tasks <file>", "a list of tasks, one a line, for one run each")
    .option("--issue <number>", "a GitHub issue, read with your gh; repeat it for one run each", repeated)
    .option("--label <name>", "one run for each open issue with this label that has none yet")
    .option("--input <key=value>", "one of the chart's inputs", repeated)
    .option("--agent <name>", "with no chart, the engineer's agent")
    .option("--reviewer <name>", "with no chart, the reviewer's agent")
    .option("--validate", "check the chart and run nothing");
  addDriveOptions(command)
    .addHelpText(
      "after",
      examples(
        'credence run --task "Add a --dry-run flag"',
        'credence run team.yaml --input task="Fix the date parser" --no-wait',
        "credence run --tasks tonight.md --detach",
        "credence run --issue 412 --pr",
        "credence run team.yaml --validate",
      ),
    )
    .action(action(run));
}
