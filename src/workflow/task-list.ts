import { CredenceError } from "../platform/errors.js";
import { readBytes } from "../platform/files.js";

const MAX_BYTES = 1024 * 1024;
const MAX_TASKS = 1000;
const BULLET = /^(?:[-*+]|\d+[.)])\s+(?:\[([\sxX])\]\s+)?/;

/** One task a line, or a Markdown list. Indented lines go on with the task above. Ticked items and `#` lines are left out. */
export function parseTasks(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() && !/^#+(?:\s|$)/.test(line));
  const margin = lines.reduce((least, line) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);
  const tasks: { lines: string[]; done: boolean }[] = [];
  for (const line of lines.map((whole) => whole.slice(margin).trimEnd())) {
    const last = tasks.at(-1);
    if (last && /^\s/.test(line)) last.lines.push(line.replace(/^(?: {1,2}|\t)/, ""));
    else
      tasks.push({ lines: [line.replace(BULLET, "").trim()], done: /x/i.test(BULLET.exec(line)?.[1] ?? "") });
  }
  return tasks.filter((task) => !task.done).map((task) => task.lines.join("\n"));
}

/** Throws `bad-input`, under the list's `name`, if there are none or too many. */
export function tasksIn(text: string, name: string): string[] {
  const tasks = parseTasks(text);
  if (tasks.length > 0 && tasks.length <= MAX_TASKS) return tasks;
  throw new CredenceError(
    "bad-input",
    `${name} has ${tasks.length} tasks to do. Give from 1 to ${MAX_TASKS}, one a line.`,
  );
}

export async function readTasks(path: string): Promise<string[]> {
  const { decodeDocument } = await import("../platform/document-text.js");
  return tasksIn(decodeDocument(await readBytes(path, MAX_BYTES)), path);
}
