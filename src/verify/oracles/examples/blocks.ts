// Cuts a task into prose, code and output. Trackers often lose the fences, so code is also looked for outside them.
import type { Probing } from "../../../languages/language.js";

export interface Block {
  lines: string[];
  isFenced: boolean;
  /** The word after the opening fence, in lower case. */
  label: string;
}

/** One thing that was typed, and what the report shows for it. */
interface Entry {
  code: string;
  output: string[];
}

const FENCE = /^\s*(`{3,}|~{3,})\s*([\w+-]*)[^`]*$/;
export const TRACEBACK = /^(?:Traceback \(most|-{20,}$|Uncaught\b|Thrown:)/;
/** The line that names an error, with its type. */
export const ERROR_LINE =
  /^(?:Uncaught )?(?:\w+\.)*([A-Z]\w*(?:Error|Exception)|Error|Exception|[A-Z]\w+(?=: ))\b(?: \[\w+\])?(?::|$)/;

export function blocksOf(task: string): Block[] {
  const blocks: Block[] = [{ lines: [], isFenced: false, label: "" }];
  for (const line of task.replace(/[\u200b\ufeff]/g, "").split(/\r\n?|\n/)) {
    const [, fence, label = ""] = FENCE.exec(line) ?? [];
    if (fence) blocks.push({ lines: [], isFenced: !blocks.at(-1)?.isFenced, label: label.toLowerCase() });
    else blocks.at(-1)?.lines.push(line.trimEnd());
  }
  return blocks;
}

function depthOf(code: string): number {
  const bare = code.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g, "");
  return bare.replace(/[^([{]/g, "").length - bare.replace(/[^)\]}]/g, "").length;
}

const indentOf = (line: string): number => line.search(/\S|$/);

/** The session that begins at `start`, and the line after it. Outside a fence, prose may follow an output at once. */
export function sessionAt(
  { lines, isFenced }: Block,
  start: number,
  { prompt, continuation }: Probing,
): [Entry[], number] {
  const entries: Entry[] = [];
  let at = start;
  const take = (): string => lines[at++] ?? "";
  while (prompt.test(lines[at] ?? "")) {
    const [lead = ""] = prompt.exec(lines[at] ?? "") ?? [];
    const code = [take().slice(lead.length)];
    const isCell = (line: string): boolean => lead.includes("In [") && indentOf(line) >= lead.length;
    for (let line = lines[at]; line && (continuation.test(line) || isCell(line)); line = lines[at])
      code.push(continuation.test(line) ? take().replace(continuation, "") : take().slice(lead.length));
    const output: string[] = [];
    const isOpen = (): boolean =>
      isFenced ||
      output.length === 0 ||
      depthOf(output.join("\n")) > 0 ||
      (TRACEBACK.test(output[0] ?? "") && !output.some((line) => ERROR_LINE.test(line)));
    while (lines[at] && !prompt.test(lines[at] ?? "") && isOpen())
      output.push(
        take()
          .replace(/^\s*Out\[\d+\]: ?/, "")
          .replace(new RegExp(`^\\s{0,${indentOf(lead)}}`), ""),
      );
    entries.push({ code: code.join("\n"), output });
    const next = lines.findIndex((line, index) => index >= at && line !== "");
    if (prompt.test(lines[next] ?? "")) at = next;
  }
  return [entries, at];
}

/** The line at `start` with those that go on with it, without their margin. It may as well be prose. */
export function statementAt({ lines }: Block, start: number): string[] {
  const margin = indentOf(lines[start] ?? "");
  let end = start + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] || (lines[end + 1] ?? "");
    const isOpen = depthOf(lines.slice(start, end).join("\n")) > 0 || /^\s*@/.test(lines[end - 1] ?? "");
    const isPart = indentOf(line) > margin || /^\s*(?:else|elif|except|finally|catch)\b/.test(line);
    if (!isPart && !(isOpen && lines[end])) break;
  }
  return lines.slice(start, end).map((line) => line.slice(Math.min(margin, indentOf(line))));
}

/** Each call in a sentence, with the words between it and the next. */
export function callsIn(sentence: string): { code: string; words: string }[] {
  const calls: { code: string; start: number; end: number }[] = [];
  for (const { index: start } of sentence.matchAll(
    /(?<![\w$.])(?:new |await )?[A-Za-z_$][\w$.]*\((?!\)(?!\.\w))/g,
  )) {
    if (start < (calls.at(-1)?.end ?? 0)) continue;
    let end = start;
    do end = sentence.indexOf(")", end) + 1;
    while (end > 0 && (depthOf(sentence.slice(start, end)) > 0 || /^(?:\.\w+)+\(/.test(sentence.slice(end))));
    if (end === 0) break;
    end += /^(?:\.[A-Za-z_]\w*|\[[^\]]*\])*/.exec(sentence.slice(end))?.[0].length ?? 0;
    // One that is the stated value is no call of its own.
    if (calls.length === 0 || !/\b(?:returns?|gives?|be|equals?|of) `?$/.test(sentence.slice(0, start)))
      calls.push({ code: sentence.slice(start, end), start, end });
  }
  return calls.map(({ code, end }, at) => ({
    code,
    words: sentence
      .slice(end, calls[at + 1]?.start)
      .replace(/^`|(?<=\s)`$/g, "")
      .replace(/^(\s*={2,3}\s*)([^`]+)`/, "$1`$2`"),
  }));
}
