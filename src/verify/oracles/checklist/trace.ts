import { isProsePath, isTestPath } from "../../../languages/paths.js";
import { spaced } from "../../../languages/syntax/tokens.js";
import { termSet } from "../../../text/similarity.js";
import { isAboutProse } from "../../../text/task/code.js";
import { namesPath } from "../../../text/task/names.js";
import { type Token, wordSet } from "../../../text/task/tokens.js";
import { readTask, type Task } from "../../../text/task.js";
import type { ChangedFile } from "../../change/change.js";

/**
 * `missing`: something that the requirement orders by name is plainly not there. `silent`: none of the words
 * that set it apart from the others is in the change. `unknown`: words alone cannot tell.
 */
export type Trace = { status: "found" | "missing" | "silent" | "unknown"; why: string };

/** What follows one of these is a model or a source, and not the place of the work. */
const REFERS = wordSet("like as see similar following based from using than by when");
const HANDS_OFF = wordSet("touch change modify edit");
/** Words that many requirements share, and that say nothing about this one. */
const GENERIC: ReadonlySet<string> = termSet(
  `add allow also change check clean code correct create ensure existing file fix function handle implement improve
  include make method need new pass proper refactor return support sure test tests update use value work write`,
);
const DOCUMENTS: Readonly<Record<string, RegExp>> = {
  readme: /(?:^|\/)readme/i,
  changelog: /(?:^|\/)\.?(?:change|history|news)/i,
};

const termsOf = (text: string): ReadonlySet<string> => termSet(`${text} ${spaced(text)}`);
/** A flag may be declared as `dry_run` or `dryRun`. */
const folded = (code: string): string => code.toLowerCase().replace(/[-_]/g, "");

const isCodeWork = ({ orders, clauses }: Task): boolean =>
  orders.every(({ target }) => target === "other") && !clauses.some(isAboutProse);

/** The words that say where the work is to be done: the rest of each order, and the subject of each "must". */
function placesIn({ clauses }: Task): Token[] {
  return clauses.flatMap(({ mood, negated, action, tokens, rest }) => {
    if (negated || mood === "report" || action === "keep" || action === "other") return [];
    const words = mood === "order" ? rest : tokens.slice(0, tokens.length - rest.length).slice(0, 3);
    const end = words.findIndex(({ key }) => REFERS.has(key));
    return end === -1 ? words : words.slice(0, end);
  });
}

/**
 * Looks for the marks that meeting each requirement would have left in the changed files. It never proves one
 * met. `existing` are the project's files, since only these and new documents can be told from other names.
 */
export function createTracer(
  files: readonly ChangedFile[],
  existing: readonly string[],
  near: { code: string; prose: string },
): (requirement: string, others?: readonly string[]) => Trace {
  const code = folded(files.map((file) => `${file.path}\n${file.after ?? ""}`).join("\n"));
  const [inCode, inProse] = [termsOf(near.code), termsOf(near.prose)];
  const touched = files.flatMap(({ path, oldPath }) => [path, oldPath]);
  const isTouched = (token: Token): boolean => touched.some((path) => namesPath([token], path));
  const isFile = ({ kind, text: name }: Token): boolean =>
    kind === "code" && (isProsePath(name) || existing.some((path) => `/${path}`.endsWith(`/${name}`)));
  const testsIn = (side: string | null): number => side?.split(/test/i).length ?? 0;
  const hasTest = files.some(
    ({ path, before, after }) => isTestPath(path) || testsIn(after) > Math.max(1, testsIn(before)),
  );

  const tasks = new Map<string, Task>();
  const read = (text: string): Task => tasks.get(text) ?? (tasks.set(text, readTask(text)).get(text) as Task);

  return (requirement, others = []) => {
    const task = read(requirement);
    const banned = task.clauses.filter(
      ({ negated, tokens }) => negated && tokens.some(({ key }) => HANDS_OFF.has(key)),
    );
    const breach = banned
      .flatMap(({ rest }) => rest.slice(0, 3))
      .find((token) => token.kind === "code" && isTouched(token));
    if (breach) return { status: "missing", why: `${breach.text} was changed` };
    if (task.clauses.every(({ negated }) => negated))
      return { status: "unknown", why: "it says what must not happen" };

    const places = placesIn(task);
    const marks = places.flatMap((token) => {
      const document = Object.entries(DOCUMENTS).find(([name]) => name === token.key)?.[1];
      if (document)
        return { name: `the ${token.text}`, isThere: touched.some((path) => document.test(path)) };
      return isFile(token) ? { name: token.text, isThere: isTouched(token) } : [];
    });
    if (marks[0] && !marks.some(({ isThere }) => isThere))
      return { status: "missing", why: `${marks[0].name} was not changed` };
    const additions = task.orders.filter(({ action }) => action === "add");
    if (additions.some(({ target }) => target === "test"))
      return hasTest
        ? { status: "found", why: "a test was changed" }
        : { status: "missing", why: "no change touches a test" };
    const names = additions
      .flatMap(({ object }) => object)
      .filter(
        (token) =>
          token.kind === "code" &&
          /[(_]|^--|[a-z][A-Z]/.test(token.text) &&
          !/\s/.test(token.text) &&
          !isFile(token),
      )
      .map(
        ({ text: name }) =>
          name
            .replace(/[(=].*/, "")
            .match(/[\w-]+/g)
            ?.at(-1) ?? "",
      );
    if (names.some((name) => code.includes(folded(name).replace(/s$/, ""))))
      return { status: "found", why: "the changed files name it" };
    if (names[0]) return { status: "missing", why: `no changed file mentions ${names[0]}` };

    // A test or a document shares its names with the code that it is about.
    const shared = termsOf(others.filter((other) => isCodeWork(read(other))).join("\n"));
    const tokens = task.clauses.flatMap((clause) => clause.tokens);
    const named = termsOf(tokens.flatMap(({ kind, text }) => (kind === "code" ? text : [])).join(" "));
    const wanted = tokens.filter((token) => !isFile(token)).map(({ text }) => text);
    const own = [...termSet(spaced(wanted.join(" ")))].filter(
      (term) => (named.has(term) || !GENERIC.has(term)) && !shared.has(term) && !/^\d|^.$/.test(term),
    );
    const count = (terms: ReadonlySet<string>): number => own.filter((term) => terms.has(term)).length;
    const found = Math.max(count(inCode), task.clauses.some(isAboutProse) ? count(inProse) : 0);
    // Other parts of the task may be in the same source file, so that alone says little.
    if (marks.length > 0 && (own.length === 0 || others.length === 0 || task.clauses.some(isAboutProse)))
      return { status: "found", why: "its file was changed" };
    if (found > 0 && found * 2 >= own.length) return { status: "found", why: "its words are in the change" };
    if (own.length === 0 || found > 0) return { status: "unknown", why: "its words say too little" };
    return count(inProse) > 0
      ? { status: "unknown", why: "only the prose speaks of it" }
      : { status: "silent", why: "none of its words is in the change" };
  };
}
