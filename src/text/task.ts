// The one reading of what a task asks. `verify`, the hook and `check` all use it. It reads English, and
// errs towards "not asked": a request that it misses can be made with `--allow`.
import { type Clause, clausesOf } from "./task/clauses.js";
import { type CodeWanted, codeWantedBy } from "./task/code.js";
import { type CheckKind, checksToPass, pressing, wantsChange, wantsFailingTest } from "./task/goals.js";
import { indexOfName, namesPath } from "./task/names.js";
import { type Order, ordersOf } from "./task/orders.js";
import { partsOf } from "./task/parts.js";
import { requirementsOf } from "./task/requirements.js";
import { type WantedValue, wantedValuesOf } from "./task/values.js";

export interface Task {
  text: string;
  /** The author's own prose, without code blocks and quoted replies. */
  clauses: readonly Clause[];
  /** What it says to do, and what it says not to do. */
  orders: readonly Order[];
  prohibitions: readonly Order[];
  values: readonly WantedValue[];
  /** The items of its own list of things to do, or else the parts of a short task that asks for several. */
  requirements: readonly string[];
  /** The checks that it wants turned from red to green. */
  wantsPassing: readonly CheckKind[];
  /** Null where it neither asks for a test that fails nor for the code that would pass it. */
  wantsFailingTest: boolean | null;
  /** It asks for work on the code, and not about it or around it. */
  wantsChange: boolean;
  /** Null where a change to prose alone may meet it. */
  code: CodeWanted | null;
  /** Whether it raises this whole test name or identifier as a matter to deal with. */
  names(name: string): boolean;
  namesFile(path: string): boolean;
}

/** Of a longer task, the start and the end are read. */
export const MAX_TASK_CHARS = 40_000;

function shortened(text: string): string {
  const half = MAX_TASK_CHARS / 2;
  if (text.length <= MAX_TASK_CHARS) return text;
  // Cutting at a line's end keeps half a sentence from reading as an order.
  return `${text.slice(0, half)}\n\n${text.slice(-half).replace(/^.*/, "")}`;
}

function proseOf(text: string): string {
  let inCode = false;
  const lines = text.split(/\r\n?|\n/).map((line) => {
    const start = line.trimStart();
    const isFence = start.startsWith("```") || start.startsWith("~~~");
    if (isFence) inCode = !inCode;
    return isFence || inCode || start.startsWith(">") ? "" : line;
  });
  return lines.join("\n");
}

/** With no text, the task asks for nothing. */
export function readTask(given: string | null | undefined): Task {
  const text = shortened(given?.trim() ?? "");
  const prose = proseOf(text);
  const clauses = clausesOf(prose);
  const listed = requirementsOf(prose);
  const raised = pressing(clauses);
  // "Add a flag" does not name add().
  const named = raised.map(({ mood, rest, tokens }) => (mood === "order" ? rest : tokens));
  return {
    text,
    clauses,
    orders: ordersOf(clauses, false),
    prohibitions: ordersOf(clauses, true),
    values: wantedValuesOf(clauses),
    requirements: listed.length > 0 ? listed : partsOf(text, clauses),
    wantsPassing: checksToPass(clauses),
    wantsFailingTest: wantsFailingTest(clauses),
    wantsChange: wantsChange(clauses),
    code: codeWantedBy(text, clauses),
    names: (name) => named.some((tokens) => indexOfName(tokens, name) !== -1),
    namesFile: (path) => named.some((tokens) => namesPath(tokens, path)),
  };
}
