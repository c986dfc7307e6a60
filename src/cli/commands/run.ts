import { resolve } from "node:path";
import type { Command } from "commander";
import { CredenceError } from "../../platform/errors.js";
import { startRun, validateChart } from "../../workflow/runs.js";
import { readTasks } from "../../workflow/task-list.js";
import { action, EXIT, type Io } from "../io.js";
import { examples, repeated } from "../options.js";
import { addDriveOptions, type DriveFlags, driveRuns, limitsOf } from "../run-driver.js";
import { style } from "../style.js";

interface Flags extends DriveFlags {
  input?: string[];
  task?: string[];
  tasks?: string;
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
  if (!chart && tasks.length === 0 && !inputs.task)
    usage('Give a chart file, or a task with --task "what to do".');
  if (tasks.some((task) => !task.trim())) usage("A task cannot be empty.");
  if (chart && (flags.agent || flags.reviewer))
    usage("A chart names its own agents, so leave out --agent and --reviewer.");

  const db = await io.store();
  const { agent, reviewer } = flags;
  const ids: string[] = [];
  for (const given of tasks.length > 0 ? tasks.map((task) => ({ ...inputs, task })) : [inputs]) {
    const { id, warnings } = await startRun(db, {
      cwd: io.cwd,
      chart,
      inputs: given,
      agent,
      reviewer,
      limits: limitsOf(flags),
    });
    if (ids.push(id) === 1) warn(io, warnings);
    if (!flags.detach) io.progress(`Started ${id}`);
  }
  return driveRuns(io, ids, flags, { asList: flags.tasks !== undefined || ids.length > 1 });
}

export function define(command: Command): void {
  command
    .argument("[chart]", "an org chart; without one, an engineer does the task and a reviewer checks it")
    .option("--task <text>", "the task; repeat it for one run each", repeated)
    .option("--tasks <file>", "a list of tasks, one a line, for one run each")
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
        "credence run team.yaml --validate",
      ),
    )
    .action(action(run));
}
