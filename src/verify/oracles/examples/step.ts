// One piece of a task's code, as steps to run.
import type { Probing } from "../../../languages/language.js";
import { functionsOf } from "../../../languages/syntax/functions.js";
import { field, find, is, isComment, partsOf } from "../../../languages/syntax/nodes.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import { isComplaint, type Stated, statedIn } from "./stated.js";

export interface Step {
  code: string;
  stated: Stated[];
  /** The same for the steps of one session. */
  session?: number;
  /** It is an expression or an assignment, and so has a value that can be stated. */
  hasValue?: boolean;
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

/** None unless it parses and does something. A test that it defines is also called. */
export async function stepsOf(
  code: string,
  { path, probing, defined }: Reader,
  isTyped = false,
): Promise<Step[]> {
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
  const comment = last && isComment(last) ? last.text.slice(probing.comment.length) : "";
  const isAssertion = !name && (find(root, "assertion").length > 0 || /^assert\b/.test(code));
  const hasValue =
    !isAssertion && (is(parts.at(-1), "statement") || is(partsOf(parts.at(-1))[0], "variable"));
  // A report may assert what is wrong, and say so.
  const asserts = isAssertion && !(isComplaint(comment) && /\bpass/.test(comment));
  const tests = functions.filter(
    ({ name, node }) =>
      is(parts[0], "function") &&
      language.tests.isTest?.(name, "", node) &&
      partsOf(field(node, "parameters")).length === 0,
  );
  return [
    { code, stated: hasValue ? statedIn(comment) : [], hasValue, asserts },
    ...tests.map(({ name }) => ({ code: `${name}()`, stated: [], asserts: true })),
  ];
}
