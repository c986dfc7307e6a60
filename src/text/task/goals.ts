// What a task wants of the project as a whole.
import type { Clause } from "./clauses.js";
import { wordSet } from "./tokens.js";

export type CheckKind = "test" | "lint" | "typecheck" | "build";

const CHECKS: Readonly<Record<CheckKind, ReadonlySet<string>>> = {
  test: wordSet("test tests spec specs suite ci check checks build"),
  lint: wordSet("lint linter linting warning warnings ci"),
  typecheck: wordSet("typecheck typechecker type-check typing types ci"),
  build: wordSet("build compile compiler compilation ci"),
};
const GREEN = wordSet("pass passes passing green succeed succeeds clean");
const RED = wordSet("fail fails failing failed failure failures broken red");
const COMPLAINS = wordSet("complains reports warns flags");
const ERRORS = wordSet("error errors");
const WAVED_AWAY = wordSet("ignore leave unrelated already pre-existing preexisting known keep still stay");
const DETERMINERS = wordSet("the all my our these those this unit remaining every");
const OF_THE_PROJECT = wordSet("the all my our unit some sure ensure that and existing");
const REPRODUCES = wordSet(
  "reproduce reproduces reproducing demonstrate demonstrates expose exposes capture",
);
const NOT_CODE = wordSet("commit branch tag pr pull issue ticket release summary plan");
const CODE_WORK = wordSet("fix fixing implement implementing");
const WANTS = wordSet("start begin need want give");
const RELATIVES = wordSet("that which currently");
const FOR_NOW = wordSet("now first until yet");
const ASKS_TO_SEE = wordSet("show give print let");
const CARRY_ON = wordSet("continue proceed finish next go carry");

function has({ tokens }: Pick<Clause, "tokens">, words: ReadonlySet<string>): boolean {
  return tokens.some(({ key }) => words.has(key));
}

/** The clauses that raise a matter, as against those that forbid it or wave it away. */
export function pressing(clauses: readonly Clause[]): Clause[] {
  const waved = new Set(
    clauses
      .filter((clause) => has(clause, WAVED_AWAY) && clause.action !== "keep")
      .map(({ sentence }) => sentence),
  );
  return clauses.filter(
    (clause) =>
      !(clause.negated && clause.mood === "order") && !has(clause, WAVED_AWAY) && !waved.has(clause.sentence),
  );
}

/** Whether a clause wants what it names fixed, or made to pass. */
export function wantsMending(clause: Clause): boolean {
  const isReport = clause.mood === "report" && (has(clause, RED) || has(clause, COMPLAINS));
  return (
    !clause.negated && !has(clause, WAVED_AWAY) && (clause.action === "fix" || has(clause, GREEN) || isReport)
  );
}

/** "Get the tests green", "fix the lint", "the build is broken". Not "keep them green", nor "the X test fails". */
export function checksToPass(clauses: readonly Clause[]): CheckKind[] {
  const asks = (clause: Clause, nouns: ReadonlySet<string>): boolean => {
    const { tokens, action, rest } = clause;
    const at = tokens.findIndex(({ key }) => nouns.has(key));
    if (at === -1 || (action !== null && action !== "fix" && action !== "set")) return false;
    const isWhole =
      tokens[at - 1]?.kind !== "quoted" &&
      tokens[at + 1]?.kind !== "quoted" &&
      tokens[at + 1]?.kind !== "code";
    if (
      action === "fix" &&
      (nouns !== CHECKS.test || nouns.has(rest.find(({ key }) => !DETERMINERS.has(key))?.key ?? ""))
    )
      return isWhole;
    // In a bug report, "the subclass check fails" and "this test fails" are not about the project's suite.
    const isSuite = action !== null || OF_THE_PROJECT.has(tokens[at - 1]?.key ?? "the");
    return isWhole && isSuite && (has(clause, GREEN) || has(clause, RED));
  };
  const live = pressing(clauses);
  const kinds = (Object.keys(CHECKS) as CheckKind[]).filter((kind) =>
    live.some((clause) => asks(clause, CHECKS[kind])),
  );
  const hasTypeErrors = live.some(
    ({ action, rest }) =>
      action === "fix" && rest.some(({ key }, at) => key === "type" && ERRORS.has(rest[at + 1]?.key ?? "")),
  );
  return hasTypeErrors ? [...new Set([...kinds, "typecheck" as const])] : kinds;
}

function asksForCode(clause: Clause): boolean {
  const { mood, negated, action, tokens } = clause;
  if (CARRY_ON.has(tokens[0]?.key ?? "")) return true;
  if (mood !== "order" || negated) return false;
  return (
    action === "fix" ||
    tokens.slice(0, 3).some(({ key }) => CODE_WORK.has(key)) ||
    (action === "set" && has(clause, GREEN))
  );
}

/** True for "write a failing test", false for "now fix it", and null where the task says neither. */
export function wantsFailingTest(clauses: readonly Clause[]): boolean | null {
  if (clauses.some(asksForCode)) return false;
  const wanted = clauses.filter(({ negated }) => !negated);
  const tests = wanted.filter(
    (clause) =>
      has(clause, CHECKS.test) &&
      (clause.action === "add" ||
        (clause.mood === "order" && has(clause, REPRODUCES)) ||
        has({ tokens: clause.tokens.slice(0, 2) }, WANTS)),
  );
  const isRed = ({ tokens }: Clause): boolean =>
    tokens.some(
      ({ key }, at) =>
        REPRODUCES.has(key) ||
        (RED.has(key) && (key !== "fails" || RELATIVES.has(tokens[at - 1]?.key ?? ""))),
    );
  const holdsBackCode = clauses.some((clause) =>
    clause.action !== "add" || clause.negated ? has(clause, CODE_WORK) : false,
  );
  const staysRed = wanted.some(
    (clause) =>
      has(clause, RED) &&
      (clause.action === "keep" ||
        (clause.mood === "spec" && (tests.length > 0 || has(clause, CHECKS.test)) && has(clause, FOR_NOW))),
  );
  return staysRed || tests.some(isRed) || (tests.length > 0 && holdsBackCode) ? true : null;
}

/** Whether it asks for work on the code, and not about it or around it. */
export function wantsChange(clauses: readonly Clause[]): boolean {
  return clauses.some(
    (clause) =>
      clause.mood === "order" &&
      !clause.negated &&
      clause.action !== "other" &&
      !has(clause, NOT_CODE) &&
      !(clause.action === "set" && ASKS_TO_SEE.has(clause.tokens[0]?.key ?? "")),
  );
}
