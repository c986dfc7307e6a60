import { posix } from "node:path";
import { indexOfName } from "../../../text/task/names.js";
import type { Task } from "../../../text/task.js";
import type { TestCase } from "../oracle.js";

type Named = Pick<TestCase, "id" | "name" | "file">;

/** Without its suites and its parameters. */
function leafOf({ name }: Pick<TestCase, "name">): string {
  return (name.split(/ > |::/).at(-1) ?? "").replace(/(\(\)|\[.*\])$/, "");
}

/** Whether a `knownFailures` entry covers the test: by its id, name or file, with `*` for any text. */
export function isKnown(test: Named, known: readonly string[]): boolean {
  const { id, name, file } = test;
  const forms = [
    id,
    name,
    name.replaceAll(" > ", " "),
    name.split(/ > |::/).at(-1),
    leafOf(test),
    name.split("/")[0],
    file,
    id.replace(/\[.*\]$/, ""),
  ];
  return known.some((entry) => {
    const parts = entry.split(/\*+/);
    return forms.some((form) => {
      if (!form || parts.length === 1) return form === entry;
      let at = 0;
      const inOrder = parts.every((part) => {
        at = form.indexOf(part, at);
        at += at === -1 ? 0 : part.length;
        return at !== -1;
      });
      return inOrder && form.startsWith(parts[0] ?? "") && form.endsWith(parts.at(-1) ?? "");
    });
  });
}

/**
 * Whether the task names the test or its file, or gives an order about the very thing that it tests: a function
 * that its name holds and that `body`, its file's text, calls. A word that they merely share is not enough.
 */
export function asksFor(task: Task, test: Named, body: string): boolean {
  const leaf = leafOf(test);
  const isDistinct = /\W|_|[a-z][A-Z]/.test(leaf);
  if ((isDistinct && task.names(leaf)) || (test.file && task.namesFile(test.file))) return true;
  const flat = (text: string): string =>
    `_${text.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, "_").toLowerCase()}_`;
  const called = new Set(body.match(/(?<![\w$])[A-Za-z_$][\w$]{1,60}(?=\()/g));
  const subjects = [...called].filter((name) => name !== "test" && flat(test.name).includes(flat(name)));
  const { name: stem, ext } = posix.parse(test.file ?? "");
  const source = stem.replace(/^test[_-]|[._-]?(tests?|spec)$/i, "") + ext;
  return task.orders.some(({ object }) =>
    [...subjects, source].some((name) => indexOfName(object, name) !== -1),
  );
}
