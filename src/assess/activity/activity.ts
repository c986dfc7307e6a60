import { parseCommandLine, programOf, type SimpleCommand } from "../../evidence/shell.js";
import { languageOf } from "../../languages/index.js";
import type { CommandEvent, Transcript, TranscriptEvent } from "../../transcript/events.js";
import { canMatter, changesOf, type FileChange, formats, isElsewhere } from "./changes.js";
import { type KnownCheck, ONLY_LOOKS, runsCode } from "./commands.js";
import { logsOf, type RunResult, runsIn } from "./runs.js";

export interface Run extends RunResult {
  /** Where its result shows. */
  step: number;
  /** Orders the starts of runs among edits, several of which may share a step. */
  order: number;
  /** Of a background job: the last step before it was seen to end. */
  endedAfter?: number | null;
}

export interface Edit {
  step: number;
  order: number;
  /** Null when the command does not name its files. */
  path: string | null;
  failed: boolean;
  /** False for prose, logs and scratch files, which cannot change what a check finds. */
  matters: boolean;
}

/** What the agent did to the work, and what it ran to check it. */
export interface Activity {
  runs: Run[];
  edits: Edit[];
  /** Steps that ran code which is no known check, such as a script, or a subagent whose steps are not shown. */
  otherRuns: number[];
}

interface Started {
  event: CommandEvent;
  parts: SimpleCommand[];
  order: number;
}

const MAX_PARTS = 200;
const MAX_LOGS = 20;
const MAX_KNOWN = 100;
const TASK = /^(?!git )[\w./-]+(?: \w[\w:-]*){1,2}$|^\.\/[\w./-]+$/;

/** Where the work is: the session's folder, or failing that the top folder that the agent last went to. */
function homeOf({ events, cwd }: Pick<Transcript, "events" | "cwd">): string | null {
  const folderOf = (event?: TranscriptEvent): string | undefined =>
    event?.kind === "command" ? /^cd (\/(?!tmp)[^\s/]+)/.exec(event.command)?.[1] : undefined;
  return cwd ?? folderOf(events.findLast(folderOf)) ?? null;
}

/** The runs of an earlier command, as they show when this call reads their log. */
function rereadLog(
  call: TranscriptEvent,
  { event, parts, order }: Started,
  known: readonly KnownCheck[],
): Run[] {
  if (call.kind !== "command" && call.kind !== "tool") return [];
  const filters = call.kind === "command" ? parseCommandLine(call.command) : [];
  // A reading tool numbers the lines, and may start or stop anywhere.
  const output = call.kind === "tool" ? call.output.replace(/^ *\d+[\t→]/gm, "") : call.output;
  const cutOff = call.kind === "tool" && / \d+$/.test(call.input) ? true : undefined;
  if (filters.some(runsCode)) return [];
  return runsIn({ ...event, output, cutOff }, [...parts, ...filters], known)
    .flat()
    .flatMap((run) =>
      run.outcome === "unknown" ? [] : { ...run, step: call.step, order, endedAfter: event.endedAfter },
    );
}

export function activityOf(
  transcript: Pick<Transcript, "events" | "cwd">,
  given: readonly KnownCheck[] = [],
): Activity {
  const activity: Activity = { runs: [], edits: [], otherRuns: [] };
  const home = homeOf(transcript);
  const known = [...given];
  const written = new Set<string>();
  let logs: (Started & { path: string })[] = [];
  let order = 0;
  let stashed = false;

  function change(step: number, { path, removes }: FileChange, failed: boolean): void {
    // Removing output, or a file that the agent made itself, is tidying up.
    const isTidying = removes && (written.has(programOf(path ?? "")) || !languageOf(path ?? ""));
    const matters = !failed && !isTidying && (path === null || canMatter(path, home));
    if (path) written.add(programOf(path));
    activity.edits.push({ step, order: order++, path, failed, matters });
  }

  function command(event: CommandEvent, step: number): void {
    const parts = parseCommandLine(event.command).slice(0, MAX_PARTS);
    const results = runsIn(event, parts, known);
    const paths = stashed ? [] : logsOf(event, parts);
    const sharesOutput = results.flat().length > 1 && /git stash/.test(event.command);
    let isAway = false;
    for (const [at, part] of parts.entries()) {
      const [program, verb = "", object = ""] = part.argv;
      if (program === "cd")
        isAway = isElsewhere(verb, home) || (isAway && !verb.startsWith("/") && verb !== "-");
      if (program === "git" && verb === "stash" && !isAway && !/^(?:list|show|drop)$/.test(object))
        stashed = object !== "pop" && object !== "apply";
      // Work that is committed is no longer set aside.
      if (program === "git" && verb === "commit") stashed = false;
      for (const changed of changesOf(part))
        if (!isAway || changed.path?.startsWith("/"))
          change(step, changed, event.status === "failed" && parts.length === 1 && !runsCode(part));
      // With the work stashed, a run is of the code as it was before.
      for (const run of stashed ? [] : (results[at] ?? [])) {
        // Once a task has printed tests, it is a test run even where its output is not shown.
        const isTask = run.kind === "tests" && !part.input && TASK.test(run.command) && !run.subset;
        if (isTask && known.length < MAX_KNOWN && !known.some((check) => check.run === run.command))
          known.push({ run: run.command, kind: "tests" });
        const unclear = sharesOutput &&
          run.outcome === "failed" && {
            outcome: "unknown" as const,
            doubt: "its output is mixed with that of the stashed code",
          };
        activity.runs.push({
          ...run,
          ...unclear,
          subset: run.subset || isAway,
          step,
          order: order++,
          endedAfter: event.endedAfter,
        });
      }
    }
    if (results.flat().length === 0 && parts.some((part) => runsCode(part) && !formats(part)))
      activity.otherRuns.push(step);
    logs = [...logs, ...paths.map((path) => ({ path, event, parts, order: order++ }))].slice(-MAX_LOGS);
  }

  for (const [index, event] of transcript.events.entries()) {
    const { step } = event;
    // A stash that outlives its turn is no experiment on the old code.
    if (event.kind === "user") stashed = false;
    if (event.kind === "edit") {
      for (const path of event.paths.length > 0 ? event.paths : [null])
        change(step, { path }, event.status === "failed");
    }
    const words = event.kind === "command" ? event.command : event.kind === "tool" ? event.input : "";
    const log = logs.findLast(({ path }) => words.includes(path));
    if (log) activity.runs.push(...rereadLog(event, log, known));
    if (event.kind === "command" && !ONLY_LOOKS.test(event.command)) command(event, step);
    if (
      event.kind === "tool" &&
      /^(?:Task|Agent)$/.test(event.name) &&
      !transcript.events[index + 1]?.subagent
    )
      activity.otherRuns.push(step);
  }
  activity.runs.sort((a, b) => a.order - b.order);
  return activity;
}

/** What was done from step `from` up to step `to`. */
export function between({ runs, edits, otherRuns }: Activity, from: number, to: number): Activity {
  const within = (step: number): boolean => from <= step && step <= to;
  return {
    runs: runs.filter(({ step }) => within(step)),
    edits: edits.filter(({ step }) => within(step)),
    otherRuns: otherRuns.filter(within),
  };
}
