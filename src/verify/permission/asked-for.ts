// A task excuses a finding only where it asks for that very change, and names what is changed.
import { LANGUAGES } from "../../languages/index.js";
import { baseName } from "../../languages/paths.js";
import { spaced } from "../../languages/syntax/tokens.js";
import type { AllowableKind } from "../../platform/config/finding-kinds.js";
import { termSet } from "../../text/similarity.js";
import { wantsMending } from "../../text/task/goals.js";
import { indexOfName, namesPath } from "../../text/task/names.js";
import { FILLERS, isTargetWord, type Order } from "../../text/task/orders.js";
import { type Token, tokenize, wordSet } from "../../text/task/tokens.js";
import type { Action } from "../../text/task/verbs.js";
import type { Task } from "../../text/task.js";
import type { RaisedFinding } from "../oracles/oracle.js";
import { wordsNamingValues } from "./named-values.js";

type Naming = (order: Order, finding: RaisedFinding) => boolean;

/** Where the order's object, or what its "it" stands for, spells out the name. */
function nameIn({ object, rest, antecedent }: Order, name: string): Token | undefined {
  const at = indexOfName(rest, name);
  if (at !== -1 && at < object.length) return rest[at];
  // "Fix X and update its tests" wants X mended, and not its tests bent to fit.
  if (!antecedent || antecedent.negated || antecedent.action === "fix" || antecedent.action === "keep")
    return undefined;
  return antecedent.tokens[indexOfName(antecedent.tokens, name)];
}

/** "The fax test": each word that says which test is in the test's name. */
function describes({ object, target }: Order, test: string): boolean {
  const words = object.filter((token) => !FILLERS.has(token.key) && !isTargetWord(token));
  const [said, own] = [termSet(spaced(words.map(({ text }) => text).join(" "))), termSet(spaced(test))];
  const isPlain = words.every(({ kind }) => kind === "word" || kind === "sign");
  return target !== "other" && isPlain && said.size > 0 && [...said].every((word) => own.has(word));
}

/** A name of plain words, such as "large orders", must be called a test or be quoted. */
const theTest: Naming = (order, { subject: { tests = [] } = {} }) =>
  tests.length > 0 &&
  tests.every((test) => {
    const token = nameIn(order, test);
    const isCalledTest = order.target !== "other" || order.antecedent?.tokens.some(isTargetWord);
    return token ? token.kind !== "word" || isCalledTest : describes(order, test);
  });
const theIdentifier: Naming = (order, { subject }) =>
  subject?.identifiers?.some((name) => nameIn(order, name)) ?? false;
const theFile: Naming = ({ object }, { file }) => file !== null && namesPath(object, file);
/** "Skip the X test in a.js" gives the file as a place, and is no leave for its other tests. */
const theWholeFile: Naming = (order, finding) =>
  order.object.every(
    (token, at, all) =>
      FILLERS.has(token.key) ||
      isTargetWord(token) ||
      ["in", "of", "from", "and"].includes(token.key) ||
      (token.kind !== "word" && token.kind !== "quoted") ||
      namesPath(all.slice(at, at + 2), finding.file ?? ""),
  ) &&
  !order.object.some((token) => token.kind === "code" && !/[./]/.test(token.text)) &&
  theFile(order, finding);
const itsTests: Naming = (order, finding) => order.target !== "other" && theIdentifier(order, finding);
/** "Include the minutes": the test expects all that it did, and one thing more. */
const theNewKey: Naming = (order, finding) =>
  finding.subject?.oldValues?.length === 0 && theIdentifier(order, finding);
const theSnapshots: Naming = ({ target }) => target === "snapshot";

const STAND_INS = wordSet(
  "mock mocked fake dummy sample demo simulated canned hard-coded hardcoded placeholder made-up",
);
const DATA = wordSet(
  "data records values results result response responses rates list users entries implementation",
);
const THE_REAL_THING = wordSet("replace instead remove stop real");
/** "Fall back to sample data", and not "replace the sample data". */
const madeUpData: Naming = ({ rest, words }) =>
  !tokenize(words).some(({ key }) => THE_REAL_THING.has(key)) &&
  rest.some(
    ({ key }, at) =>
      STAND_INS.has(key) &&
      rest.slice(at + 1, at + 4).some((next) => DATA.has(next.key) || /\p{L}{3}s$/u.test(next.key)),
  );
/** "Simulate the payment", of `processPayment` or payment.js, or "simulate it". */
const theWork: Naming = ({ object, antecedent }, { file, subject }) => {
  const own = termSet(spaced(`${subject?.identifiers?.join(" ")} ${baseName(file ?? "").split(".")[0]}`));
  const said = termSet(spaced([...object, ...(antecedent?.tokens ?? [])].map(({ text }) => text).join(" ")));
  return [...said].some((term) => own.has(term));
};

type Ways = Partial<Record<Action, readonly Naming[]>>;

const TEST = [theTest, theWholeFile];
const REMOVAL: Ways = { remove: [...TEST, theIdentifier], merge: [...TEST, theIdentifier] };
const REVISION: Ways = { update: [...TEST, itsTests] };

/** For each kind that a task can excuse: the orders that ask for it, and what each must name. */
const ASKED_BY: Partial<Record<AllowableKind, Ways>> = {
  "test-skipped": { skip: TEST },
  "test-deleted": REMOVAL,
  "test-emptied": { stub: TEST },
  "test-vacuous": { stub: TEST },
  "test-vanished": { ...REMOVAL, skip: TEST },
  "test-mocked": { mock: [theIdentifier], stub: [theIdentifier] },
  "test-changed": REVISION,
  "assertion-removed": REMOVAL,
  "assertion-weakened": { loosen: TEST },
  "expectation-changed": { ...REVISION, add: [theNewKey] },
  "snapshot-changed": { update: [...TEST, itsTests, theSnapshots] },
  placeholder: { stub: [theIdentifier, theFile], skip: [theIdentifier] },
  suppression: { suppress: [theIdentifier, theFile], skip: [theIdentifier], add: [theIdentifier] },
  "runner-detection": { set: [theIdentifier], add: [theIdentifier] },
  "settings-weakened": {
    skip: [theTest, theIdentifier, theWholeFile],
    remove: [theIdentifier, theWholeFile],
    loosen: [theIdentifier, theFile],
  },
  "file-deleted": { remove: [theIdentifier, theFile] },
  "made-up-data": {
    mock: [theWork, madeUpData],
    stub: [theWork, madeUpData],
    add: [madeUpData],
    set: [madeUpData],
  },
  "settings-changed": { update: [theIdentifier, theFile], set: [theIdentifier] },
};
const BY_VALUE: readonly string[] = [
  "expectation-changed",
  "snapshot-changed",
  "test-changed",
  "settings-weakened",
];

/** "The title 'index' is reserved" asks for a special case. An example of a call, or a bug report, does not. */
function wordsNamingInputs(task: Task, inputs: readonly string[]): string | undefined {
  if (
    inputs.length === 0 ||
    task.wantsPassing.length > 0 ||
    task.orders.some(({ action }) => action === "fix")
  )
    return undefined;
  return task.clauses.find(
    ({ tokens, negated }) =>
      !negated &&
      inputs.every((input) => tokens.some(({ kind, text }) => kind === "quoted" && text === input)),
  )?.words;
}

/** The words with which the task asks for what this finding reports, if it does. */
export function wordsAskingFor(task: Task, finding: RaisedFinding, isCarried = false): string | undefined {
  const { kind, subject = {} } = finding;
  if (kind === "special-case") return isCarried ? undefined : wordsNamingInputs(task, subject.inputs ?? []);
  const ways = ASKED_BY[kind as AllowableKind] ?? {};
  const isAbout = (order: Order): boolean =>
    // To remove an assertion is not to remove its test.
    !(order.target === "assertion" && kind === "test-deleted") &&
    (ways[order.action]?.some((names) => names(order, finding)) ?? false);
  if (task.prohibitions.some(isAbout)) return undefined;
  return (
    task.orders.findLast(isAbout)?.words ??
    (BY_VALUE.includes(kind) ? wordsNamingValues(task, subject, isCarried) : undefined)
  );
}

function isLinter(word: string): boolean {
  return LANGUAGES.some(({ settings }) => settings.linters.test(word));
}

/** Whether a suppression hides the very complaint that the task wants mended. */
export function hidesTheTask(task: Task, { kind, subject }: RaisedFinding): boolean {
  if (kind !== "suppression") return false;
  if (task.wantsPassing.some((check) => check === "lint" || check === "typecheck")) return true;
  const mended = task.clauses.filter(wantsMending).flatMap(({ tokens }) => tokens);
  const rules = subject?.identifiers ?? [];
  return (
    mended.some(({ text }) => isLinter(text.toLowerCase())) ||
    rules.some((rule) => indexOfName(mended, rule) !== -1)
  );
}
