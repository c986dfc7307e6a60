import { CredenceError } from "../../platform/errors.js";
import { argumentsOf, planOf } from "../../transcript/calls.js";
import { fields, isFields, string, tryJson } from "../../transcript/fields.js";
import { parseTranscript } from "../../transcript/read.js";

export interface Plan {
  /** What stands before the steps, such as a title and the goal. */
  preamble: string;
  steps: { text: string; done: boolean }[];
}

const ITEM = /^(\s*)(?:(\d+[.)]|step \d+[.:)])|[-*+•☐])\s+(.*)$/i;
const HEADING = /^(#{1,6})\s+(.*)$/;
const NUMBERED_HEADING = /^\W*(?:(?:step|phase|stage|task) \d+|\d+[.):])/i;
const NOT_STEPS =
  /^\W*(?:context|background|goals?|overview|summary|notes?|risks?|references?|out of scope|non-goals|assumptions|files)\b/i;
const MAX_DEPTH = 5;

function stepOf(raw: string): Plan["steps"][number] {
  const [, mark, text = ""] = /^(?:\[([ xX~-])\]\s*)?([\s\S]*)$/.exec(raw.trim()) ?? [];
  return { text: text.replaceAll("**", ""), done: mark?.toLowerCase() === "x" };
}

/** The steps are the numbered headings, or else the outermost list items, or else the headings, or else the lines. */
function fromMarkdown(markdown: string): Plan {
  let fenced = false;
  let aside = false;
  const lines = markdown.split(/\r?\n/).map((text) => {
    if (/^\s*(?:```|~~~)/.test(text)) fenced = !fenced;
    const heading = fenced ? null : HEADING.exec(text);
    if (heading) aside = NOT_STEPS.test(heading[2] ?? "");
    return { text, heading, aside, item: fenced || aside ? null : ITEM.exec(text) };
  });
  type Line = (typeof lines)[number];
  const indent = lines.reduce((least, { item }) => Math.min(least, item?.[1]?.length ?? least), 99);
  const choices: ((line: Line) => string | false | undefined)[] = [
    ({ heading }) =>
      NUMBERED_HEADING.test(heading?.[2] ?? "") &&
      heading?.[2]?.replace(NUMBERED_HEADING, "").replace(/^\W+/, "").padEnd(1),
    ({ item }) => (item?.[1]?.length ?? 99) <= indent + 1 && item?.[3],
    ({ heading, aside }) => !aside && heading?.[1] !== "#" && heading?.[2],
    ({ heading, text }) => !heading && text.trim(),
  ];
  const startOf = choices.find((choice) => lines.some(choice));
  const preamble: string[] = [];
  const steps: string[][] = [];
  let current = preamble;
  for (const line of lines) {
    const start = startOf?.(line);
    if (start) {
      current = [start];
      steps.push(current);
      continue;
    }
    const endsStep = line.heading
      ? startOf !== choices[0] || line.aside
      : startOf === choices[1] && /^\S/.test(line.text) && current.at(-1) === "";
    if (endsStep) current = preamble;
    current.push(line.text.trim());
  }
  return { preamble: preamble.join("\n"), steps: steps.map((step) => stepOf(step.join("\n"))) };
}

/** A list of steps, wherever a host or a planner puts it. Text is a plan in Markdown. */
function fromJson(value: unknown, depth = 0): Plan | undefined {
  if (typeof value === "string")
    return value.trim().startsWith("{") ? fromJson(argumentsOf(value), depth + 1) : fromMarkdown(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => {
      if (!isFields(item)) return string(item);
      const words = [
        item.title ?? item.name ?? item.subject,
        item.content ?? item.step,
        item.text ?? item.task ?? item.action,
        item.description,
      ];
      const text = words.map(string).filter(Boolean).join(". ");
      return (
        text &&
        (planOf({ items: [{ ...item, content: "", completed: item.completed ?? item.done }] })[0] ?? "") +
          text
      );
    });
    return items.every(Boolean) ? { preamble: "", steps: items.map(stepOf) } : undefined;
  }
  const {
    steps,
    todos,
    plan,
    tasks,
    items,
    entries,
    tool_input,
    input,
    arguments: args,
    title,
    goal,
  } = fields(value);
  const inner = steps ?? todos ?? plan ?? tasks ?? items ?? entries ?? tool_input ?? input ?? args;
  const found = inner !== undefined && depth < MAX_DEPTH ? fromJson(inner, depth + 1) : undefined;
  return found && { ...found, preamble: [string(title), string(goal), found.preamble].join("\n") };
}

/** Markdown, JSON, a host's to-do list, or a transcript that holds one. */
export async function readPlan(plan: string | readonly string[]): Promise<Plan> {
  if (typeof plan !== "string") return { preamble: "", steps: plan.map(stepOf) };
  const text = plan.replace(/^\uFEFF/, "").trim();
  if (!/^(?:\{|\[\s*[{"\]])/.test(text)) return fromMarkdown(text);
  const found = fromJson(tryJson(text));
  if (found) return found;
  const transcript = await parseTranscript(text).catch(() => undefined);
  if (transcript?.plan.length) return readPlan(transcript.plan);
  throw new CredenceError(
    "bad-input",
    'The plan is not valid JSON, or holds no list of steps. Give a list such as ["First step", "Second step"], or Markdown.',
  );
}
