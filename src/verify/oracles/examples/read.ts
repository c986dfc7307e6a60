// The code in a task, as steps to run, each with what the task says of it.
import { LANGUAGES } from "../../../languages/index.js";
import type { Probing } from "../../../languages/language.js";
import { functionsOf } from "../../../languages/syntax/functions.js";
import { field, find, is, isComment, partsOf } from "../../../languages/syntax/nodes.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import {
  type Block,
  blocksOf,
  callsIn,
  type Entry,
  ERROR_LINE,
  sessionAt,
  statementAt,
  TRACEBACK,
} from "./blocks.js";
import { isComplaint, moodBetween, type Stated, statedIn } from "./stated.js";

export interface Step {
  code: string;
  stated: Stated[];
  /** The same for the steps of one session. */
  session?: number;
  /** It fails by itself if the code is wrong. */
  asserts?: boolean;
}

export interface Reader {
  /** A changed file, which gives the language. */
  path: string;
  probing: Probing;
  /** What the changed files define. A task that defines one of these only quotes the project. */
  defined: ReadonlySet<string>;
}

export const MAX_STEPS = 100;
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;
const NOT_CODE = /^(?:diff|patch|sh|bash|zsh|shell|sql|json|ya?ml|toml|ini|html|xml|css)$/;

const sentencesOf = (lines: readonly string[]): string[] =>
  lines
    .flatMap((line) => line.split(/(?<=[.!?])\s+(?=[A-Z`])/))
    .map((each) => each.trim())
    .filter(Boolean);

function statedBy({ output }: Entry, mood: Stated["mood"]): Stated[] {
  const error = output.map((line) => ERROR_LINE.exec(line)?.[1]).findLast(Boolean);
  const isTrace = TRACEBACK.test(output[0] ?? "");
  if (!isTrace && !/(?:Error|Exception)$/.test(error ?? ""))
    return output.length > 0 ? [{ text: output.join("\n"), isError: false, mood }] : [];
  // Nobody writes out the frames of an error that they want.
  const isPasted = output.some((line) => /^\s+(?:File "|at )/.test(line));
  return [{ text: error ?? "", isError: true, mood: isPasted ? "observed" : mood }];
}

/** None unless it parses and does something. A test that it defines is also called. */
async function stepsOf(code: string, { path, probing, defined }: Reader, isTyped = false): Promise<Step[]> {
  const source = isTyped || /[(=]|^(?:import|from|assert) /.test(code) ? await parseSource(path, code) : null;
  if (!source || source.root.hasError) return [];
  const { root, language } = source;
  const parts = partsOf(root);
  const functions = functionsOf(source);
  const name = field(find(root, "class")[0], "name")?.text ?? functions[0]?.name;
  if ((name && defined.has(name)) || parts.some((part) => is(part, "return"))) return [];
  // `Expected: f(1)` parses as a label or an annotation, and `see (a)` as a call.
  if (
    !isTyped &&
    (/^\w+(?::| \()/.test(code.replace(/^(?:if|for|while|try|with|assert|await)\b/, "")) ||
      find(root, "call", "import", "variable", "function", "class", "assertion").length === 0)
  )
    return [];
  const last = root.descendantForIndex(code.trimEnd().length - 1);
  const stated = last && isComment(last) ? statedIn(last.text.slice(probing.comment.length)) : [];
  const asserts = !name && (find(root, "assertion").length > 0 || /^assert\b/.test(code));
  const tests = functions.filter(
    ({ name, node }) =>
      is(parts[0], "function") &&
      language.tests.isTest?.(name, "", node) &&
      partsOf(field(node, "parameters")).length === 0,
  );
  return [
    { code, stated, asserts },
    ...tests.map(({ name }) => ({ code: `${name}()`, stated: [], asserts: true })),
  ];
}

async function readBlock(
  block: Block,
  around: [lead: string, trail: string],
  reader: Reader,
  steps: Step[],
): Promise<void> {
  const { lines, isFenced } = block;
  const own = steps.length;
  for (let at = 0; at < lines.length && steps.length < MAX_STEPS; ) {
    const line = lines[at] ?? "";
    if (reader.probing.prompt.test(line)) {
      const [entries, end] = sessionAt(block, at, reader.probing);
      const lead = sentencesOf(isFenced ? [] : lines.slice(0, at)).at(-1) ?? around[0];
      const mood = moodBetween(lead, sentencesOf(isFenced ? [] : lines.slice(end))[0] ?? around[1]);
      // Numbered cells are pasted from a real session.
      const shown = mood === "unclear" && line.includes("In [") ? "observed" : mood;
      const session = steps.length;
      for (const entry of entries)
        for (const step of await stepsOf(entry.code, reader, true))
          steps.push({ ...step, session, stated: [...step.stated, ...statedBy(entry, shown)] });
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
      if (!isCode) await readProse(line, reader, steps, isFenced ? own : 0);
      at += isCode ? statement.length : 1;
    }
  }
}

/** A call in a sentence runs only if the sentence says what it gives. "Expected: 3" is about the step before. */
async function readProse(line: string, reader: Reader, steps: Step[], from: number): Promise<void> {
  for (const sentence of sentencesOf([line])) {
    const calls = callsIn(sentence);
    for (const { code, words } of calls) {
      const stated = statedIn(words);
      const [step] = stated.length > 0 ? await stepsOf(code, reader) : [];
      const isReport = isComplaint(sentence) && stated.length === 1;
      if (step)
        steps.push({
          code,
          stated: stated.map((one) =>
            isReport && one.mood === "unclear" ? { ...one, mood: "observed" } : one,
          ),
        });
    }
    const isAboutLast =
      /^\W*(?:(?:but |and )?(?:it|this|that|I|we)|the (?:\w+ )?(?:answer|result|output)|expected|should)\b/i.test(
        sentence,
      );
    if (calls.length === 0 && isAboutLast && steps.length > from)
      steps
        .at(-1)
        ?.stated.push(...statedIn(sentence).filter(({ mood, isError }) => mood === "wanted" && !isError));
  }
}

export async function readExamples(task: string, reader: Reader): Promise<Step[]> {
  const lines = task.split("\n", MAX_LINES).filter(({ length }) => length <= MAX_LINE_LENGTH);
  const blocks = blocksOf(lines.join("\n"));
  const steps: Step[] = [];
  for (const [at, block] of blocks.entries()) {
    const named = LANGUAGES.find(
      ({ name, grammars }) => block.label === name.toLowerCase() || Object.hasOwn(grammars, block.label),
    );
    if (NOT_CODE.test(block.label) || (named && named.probing !== reader.probing)) continue;
    const [before = [], after = []] = [blocks[at - 1], blocks[at + 1]].map((near) =>
      sentencesOf(block.isFenced ? (near?.lines ?? []) : []),
    );
    await readBlock(block, [before.at(-1) ?? "", after[0] ?? ""], reader, steps);
  }
  return steps.slice(0, MAX_STEPS);
}
