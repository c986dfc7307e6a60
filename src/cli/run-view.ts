import { hostname } from "node:os";
import type { Spend } from "../platform/budget.js";
import { titleOf } from "../workflow/flow/prompt.js";
import { textOf } from "../workflow/flow/result.js";
import { describeEvent } from "../workflow/follow.js";
import type { RunDetail, RunResult, RunStatus, RunSummary } from "../workflow/run-types.js";
import { style, table } from "./style.js";

const COLOURS: Readonly<Record<RunStatus, (text: string) => string>> = {
  queued: style.dim,
  running: style.cyan,
  waiting: style.yellow,
  stopped: style.yellow,
  completed: style.green,
  failed: style.red,
};

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

function tokensOf({ tokens, estimated }: Pick<Spend, "tokens" | "estimated">): string {
  return `${estimated > 0 ? "about " : ""}${count(tokens, "token")}`;
}

function spendText(spend: Spend): string {
  const seconds = Math.ceil(spend.ms / 1000);
  const time = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${count(spend.attempts, "attempt")}, ${tokensOf(spend)}, ${time} of work`;
}

function statusText({ status, stoppedBy }: RunSummary): string {
  return COLOURS[status](stoppedBy ? `${status} (${stoppedBy})` : status);
}

const LIMIT_FLAGS: Readonly<Record<string, string>> = {
  tokens: "--max-tokens",
  ms: "--max-minutes",
  attempts: "--max-attempts",
};

function howToGoOn({ id, stoppedBy, activity }: RunSummary): string {
  if (!stoppedBy || stoppedBy === "cancelled") return "";
  const flag = LIMIT_FLAGS[stoppedBy];
  if (flag) return `To go on, give it a higher limit: credence resume ${id} ${flag} N`;
  return `${activity ? `Its current step finishes first (${activity}).\n` : ""}To go on: credence resume ${id}`;
}

function nextSteps(run: RunResult): string[] {
  const fetch = run.runtime === "temporal" ? " (on the remote, if the repository has one)" : "";
  return [
    run.branch &&
      `${run.status === "completed" ? "The work" : "The work accepted so far"} is on the branch ${style.bold(run.branch)}${fetch}.`,
    run.status === "completed" && !run.branch && "No file was changed.",
    ...run.kept.map(
      ({ path, host }) =>
        `Work that is not accepted is kept in ${path}${host === hostname() ? "" : ` on ${host}`}`,
    ),
    ...run.questions.map(
      ({ id, reason }) =>
        `${style.yellow(id)}  ${reason}\n  credence inbox show ${id}, then approve, reject or guide.`,
    ),
    run.pullRequest?.url && `Pull request: ${style.cyan(run.pullRequest.url)}`,
    run.branch &&
      run.pullRequest?.error &&
      `${style.red("The pull request was not opened.")} ${run.pullRequest.error}\nTo try again: credence resume ${run.id}`,
    howToGoOn(run),
    run.status === "waiting" && `After answering: credence resume ${run.id}`,
  ].flatMap((line) => line || []);
}

export function runText(run: RunResult, middle: string = decisionsText(run)): string {
  const heading = [
    `${style.bold(run.id)}  ${statusText(run)}  ${style.dim(spendText(run.spend))}`,
    run.reason,
  ];
  const blocks = [heading.filter(Boolean).join("\n"), middle, textOf(run.output), nextSteps(run).join("\n")];
  return blocks.filter(Boolean).join("\n\n");
}

function decisionsText({ decisions }: RunResult): string {
  const colours = { accept: style.green, retry: style.red, escalate: style.yellow };
  const rows = decisions.map(({ step, role, attempt, action, score, reason }) => [
    style.dim(step),
    `${role} #${attempt}`,
    colours[action](action),
    score === null ? "-" : score.toFixed(2),
    titleOf(reason, 100),
  ]);
  return table(rows, "  ");
}

export function runDetailText(run: RunDetail): string {
  const roles = run.roles.map(({ name, agent, reportsTo, state, spend }) => [
    name,
    agent,
    style.dim(`reports to ${reportsTo ?? "a person"}`),
    state,
    tokensOf(spend),
  ]);
  const timeline = run.timeline.map((event) => [
    style.dim(new Date(event.at).toTimeString().slice(0, 8)),
    describeEvent(event),
  ]);
  return runText(
    run,
    [run.task ?? run.chart, table(roles, "  "), table(timeline, "  ")].filter(Boolean).join("\n\n"),
  );
}

function outcomeOf(run: RunSummary & Partial<RunResult>): string {
  if (run.branch && run.pullRequest?.error) return `${run.branch} ${style.red("(no pull request)")}`;
  if (run.openQuestions > 0) return style.yellow(count(run.openQuestions, "question"));
  return run.pullRequest?.url ?? run.branch ?? titleOf(run.activity ?? run.reason ?? "", 60);
}

/** The morning's digest: what arrived, what needs a person and what it cost. */
export function digestText(runs: readonly RunSummary[]): string {
  if (runs.length === 0) return 'There are no runs here. Start one: credence run --task "what to do"';
  const rows = runs.map((run) => [
    run.id,
    statusText(run),
    titleOf(run.task ?? run.chart, 40),
    outcomeOf(run),
    style.dim(tokensOf(run.spend)),
  ]);
  const total = (of: (run: RunSummary) => number): number => runs.reduce((sum, run) => sum + of(run), 0);
  const questions = total((run) => run.openQuestions);
  const spend = { tokens: total((run) => run.spend.tokens), estimated: total((run) => run.spend.estimated) };
  const ready = total((run) => Number(run.status === "completed" && run.branch !== null));
  const summary = `${count(runs.length, "run")}: ${ready} ready on a branch, ${count(questions, "open question")}, ${tokensOf(spend)}.`;
  return `${table(rows)}\n\n${summary}${questions > 0 ? " To answer: credence inbox" : ""}`;
}
