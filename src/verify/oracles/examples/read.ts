// The code in a task, as steps to run, each with what the task says of it.
import { LANGUAGES } from "../../../languages/index.js";
import { type Block, blocksOf, callsIn, ERROR_LINE, sessionAt, statementAt, TRACEBACK } from "./blocks.js";
import { isComplaint, moodBetween, type Stated, statedIn } from "./stated.js";
import { type Reader, type Step, stepsOf } from "./step.js";

const MAX_STEPS = 100;
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;
/** How many lines after a step "it" can still mean that step. */
const NEAR_LINES = 3;
const POINTS_BACK =
  /^\W*(?:(?:but |and )?(?:it|this|that|I|we)|the (?:\w+ )?(?:answer|result|output)|expected|should)\b/i;
const INTRODUCES_OUTPUT =
  /(?:\b(?:output|result|expected|actual|prints?|get|got|gives?|returns?)(?: is| was| (?:should|would) be)?|^\W*(?:expected|actual) \w+)\W*$/i;
const NOT_CODE = /^(?:diff|patch|sh|bash|zsh|shell|sql|json|ya?ml|toml|ini|html|xml|css)$/;

const sentencesOf = (lines: readonly string[]): string[] =>
  lines
    .flatMap((line) => line.split(/(?<=[.!?])\s+(?=[A-Z`])/))
    .map((each) => each.trim())
    .filter(Boolean);

function statedBy(output: readonly string[], mood: Stated["mood"]): Stated[] {
  const error = output.map((line) => ERROR_LINE.exec(line)?.[1]).findLast(Boolean);
  const isTrace = TRACEBACK.test(output[0] ?? "");
  if (!isTrace && !/(?:Error|Exception)$/.test(error ?? ""))
    return output.length > 0 ? [{ text: output.join("\n"), isError: false, mood }] : [];
  // Nobody writes out the frames of an error that they want.
  const isPasted = output.some((line) => /^\s+(?:File "|at )/.test(line));
  return [{ text: error ?? "", isError: true, mood: isPasted ? "observed" : mood }];
}

async function readBlock(
  block: Block,
  around: [lead: string, trail: string],
  reader: Reader,
  steps: Step[],
): Promise<void> {
  const { lines, isFenced } = block;
  let [known, since] = [steps.length, 0];
  for (let at = 0; at < lines.length && steps.length < MAX_STEPS; ) {
    const line = lines[at] ?? "";
    [known, since] = [steps.length, steps.length > known ? 1 : since + Number(line !== "")];
    if (reader.probing.prompt.test(line)) {
      const [entries, end] = sessionAt(block, at, reader.probing);
      const lead = sentencesOf(isFenced ? [] : lines.slice(0, at)).at(-1) ?? around[0];
      const mood = moodBetween(lead, sentencesOf(isFenced ? [] : lines.slice(end))[0] ?? around[1]);
      // Numbered cells are pasted from a real session.
      const shown = mood === "unclear" && line.includes("In [") ? "observed" : mood;
      const session = steps.length;
      for (const entry of entries)
        for (const step of await stepsOf(entry.code, reader, true))
          steps.push({ ...step, session, stated: [...step.stated, ...statedBy(entry.output, shown)] });
      at = end;
    } else if (/^\s*File ".*", line \d+/.test(line)) {
      // A traceback quotes the project's own lines, apart from the one that started it.
      const quoted =
        /^\s*File "/.test(lines[at + 1] ?? "") || !/^\s/.test(lines[at + 1] ?? "")
          ? ""
          : (lines[++at] ?? "").trim();
      const isFirst = line.endsWith("<module>") && TRACEBACK.test(lines[at - 2]?.trim() ?? "");
      if (isFirst && /\([^)]/.test(quoted) && !steps.some(({ code }) => code === quoted))
        steps.push(...(await stepsOf(quoted, reader)));
      at++;
    } else {
      const statement = line && !TRACEBACK.test(line) ? statementAt(block, at) : [];
      const found = statement.length > 0 ? await stepsOf(statement.join("\n"), reader) : [];
      const isCode = found.length > 0 || /^\s*(?:export |async )*(?:def|class|function) |^\s*@/.test(line);
      steps.push(...found);
      if (!isCode) await readProse(line, reader, steps, since <= NEAR_LINES);
      at += isCode ? statement.length : 1;
    }
  }
}

/** A call in a sentence runs only if the sentence says what it gives. "Expected: 3" is about the step before. */
async function readProse(line: string, reader: Reader, steps: Step[], isNear: boolean): Promise<void> {
  for (const sentence of sentencesOf([line])) {
    const calls = callsIn(sentence);
    for (const { code, words } of calls) {
      const stated = statedIn(words);
      const [step] = stated.length > 0 ? await stepsOf(code, reader) : [];
      const isReport = isComplaint(sentence) && stated.length === 1;
      if (step)
        steps.push({
          ...step,
          stated: stated.map((one) =>
            isReport && one.mood === "unclear" ? { ...one, mood: "observed" } : one,
          ),
        });
    }
    const last = steps.at(-1);
    if (calls.length === 0 && isNear && last?.hasValue && POINTS_BACK.test(sentence))
      last.stated.push(...statedIn(sentence).filter(({ mood }) => mood === "wanted"));
  }
}

/** A block of output belongs to the steps that print, a line to each, or else whole to the last step. */
function attachOutput({ lines }: Block, lead: string, steps: readonly Step[]): void {
  const mood = moodBetween(lead, "") === "wanted" ? "wanted" : "observed";
  const output = lines.join("\n").trim().split("\n");
  const printing = steps.filter(({ code }) => /^(?:print|console\.log)\(/.test(code));
  if (printing.length === output.length)
    for (const [at, step] of printing.entries())
      step.stated.push(...statedBy(output.slice(at, at + 1), mood));
  else if (printing.length <= 1)
    (printing[0] ?? steps.findLast(({ hasValue }) => hasValue))?.stated.push(...statedBy(output, mood));
}

export async function readExamples(task: string, reader: Reader): Promise<Step[]> {
  const lines = task.split("\n", MAX_LINES).filter(({ length }) => length <= MAX_LINE_LENGTH);
  const blocks = blocksOf(lines.join("\n"));
  const steps: Step[] = [];
  let script: Step[] = [];
  for (const [at, block] of blocks.entries()) {
    const named = LANGUAGES.find(
      ({ name, grammars }) => block.label === name.toLowerCase() || Object.hasOwn(grammars, block.label),
    );
    if (NOT_CODE.test(block.label) || (named && named.probing !== reader.probing)) continue;
    const [before = [], after = []] = [blocks[at - 1], blocks[at + 1]].map((near) =>
      sentencesOf(block.isFenced ? (near?.lines ?? []) : []),
    );
    const [lead = "", start] = [before.at(-1), steps.length];
    const isOutput =
      !named &&
      INTRODUCES_OUTPUT.test(lead) &&
      !block.lines.some((line) => reader.probing.prompt.test(line) || TRACEBACK.test(line));
    if (isOutput && script.length > 0) attachOutput(block, lead, script);
    else await readBlock(block, [lead, after[0] ?? ""], reader, steps);
    if (steps.length > start) script = steps.slice(start).filter(({ session }) => session === undefined);
  }
  return steps.slice(0, MAX_STEPS);
}
