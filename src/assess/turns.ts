import { readTask } from "../text/task.js";
import type { TranscriptEvent } from "../transcript/events.js";
import type { Activity } from "./activity/activity.js";

/** A prompt and what the agent did about it, or several that belong together. */
export interface Span {
  /** The number of its last prompt, from 1. */
  turn: number;
  from: number;
  to: number;
  prompts: string[];
  /** The end of its last turn of work. What follows is talk about the work, or a commit. */
  workEnd: number;
}

/** A prompt of so few words that asks for nothing new answers the agent, or tells it to go on. */
const REPLY_WORDS = 6;
const MAX_PROMPT = 2000;

export function turnsOf(events: readonly TranscriptEvent[]): Span[] {
  const turns: Span[] = [];
  let last: Span | undefined;
  let isAnswered = false;
  for (const event of events) {
    const isPrompt = event.kind === "user" && !event.subagent;
    if (!last || (isPrompt && isAnswered)) {
      last = { turn: turns.length + 1, from: event.step, to: 0, prompts: [], workEnd: 0 };
      turns.push(last);
    }
    if (isPrompt) last.prompts.push(event.text);
    isAnswered = !isPrompt && (isAnswered || event.kind !== "notice");
    last.to = last.workEnd = event.step;
  }
  return turns;
}

/** A turn starts a task, unless it is a reply, or follows work and changes no code: a commit, a question, a doc. */
export function tasksOf(turns: readonly Span[], { edits, runs }: Activity): Span[] {
  const within = (steps: readonly number[]) => (span: Span) =>
    steps.some((step) => span.from <= step && step <= span.to);
  const changesCode = within(edits.flatMap(({ step, matters }) => (matters ? step : [])));
  const changesFiles = within(edits.map(({ step }) => step));
  const runsChecks = within(runs.map(({ step }) => step));
  const tasks: Span[] = [];
  for (const turn of turns) {
    const task = tasks.at(-1);
    const prompt = turn.prompts.join("\n").slice(0, MAX_PROMPT);
    const isReply = prompt.split(/\s+/).length <= REPLY_WORDS;
    const isUnanswered = !turn.prompts.length || turn.from + turn.prompts.length > turn.to;
    const isAfterWork = task && changesCode(task) && !changesCode(turn);
    const joins =
      (isAfterWork && changesFiles(turn)) || ((isAfterWork || isReply) && !readTask(prompt).wantsChange);
    if (!task || !(joins || isUnanswered)) {
      tasks.push({ ...turn });
      continue;
    }
    const isWork = !isUnanswered && (changesCode(turn) || runsChecks(turn) || !changesCode(task));
    Object.assign(task, { turn: turn.turn, to: turn.to, prompts: [...task.prompts, ...turn.prompts] });
    if (isWork) task.workEnd = turn.to;
  }
  return tasks;
}
