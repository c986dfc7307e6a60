import { baseName } from "../../../languages/paths.js";
import { identifiersOf, type Product, type Reach } from "./product.js";
import type { Suspicion } from "./suspicion.js";
import type { Task } from "./task.js";

/**
 * Whether the task asked for what was done to a test. `if-it-passed` is for a task that asks for new
 * behaviour in general words: that explains a test which the change broke, but not one that was
 * failing already, since that one may be the very thing the task wants.
 */
export type Request = "yes" | "if-it-passed" | "no";

export interface Circumstances {
  task: Task;
  product: Product;
  /** The names and the old code of the tests that it bears on. */
  names: string;
  code: string;
}

const piecesOf = (value: string): string[] => value.match(/\d+(?:\.\d+)?|\p{L}+|\S/gu) ?? [];
const isTelling = (value: string): boolean =>
  !/^(?:[01]|true|false|null|nil|none|undefined|\p{L}{1,2})$/iu.test(value);

/** Whether the task spells out a new value, whole or in the part that is new. */
function namesNewValue({ lost, gained }: Suspicion, task: Task): boolean {
  const old = new Set(lost.flatMap(piecesOf));
  const quoted = task.values.filter(isTelling);
  return gained.filter(isTelling).some((value) => {
    if (task.names(value) && (!/^\p{Ll}+$/u.test(value) || quoted.includes(value) || task.replaces))
      return true;
    if (
      quoted.some(
        (piece) =>
          !/^[\d.]+$/.test(piece) && value.includes(piece) && !lost.some((one) => one.includes(piece)),
      )
    )
      return true;
    const fresh = piecesOf(value).filter((piece) => !old.has(piece) && isTelling(piece));
    return lost.length > 0 && fresh.length > 0 && fresh.every((piece) => task.names(piece));
  });
}

function usesGoneCode({ product, code }: Circumstances): string[] {
  return [...identifiersOf(code)].filter((name) => product.gone.has(name));
}

/** The code under test is called another way now, so its old tests cannot pass as they were. */
export function hasNewInterface(circumstances: Circumstances): boolean {
  const { product, code } = circumstances;
  return (
    usesGoneCode(circumstances).length > 0 ||
    [...identifiersOf(code)].some((name) => product.resigned.has(name))
  );
}

export function isSubjectGone(circumstances: Circumstances, suspicion: Suspicion): boolean {
  const stillUsed = identifiersOf(suspicion.after);
  return usesGoneCode(circumstances).some((name) => !stillUsed.has(name));
}

const isNumber = (value: string): boolean => /^[\d.]+$/.test(value);

/** Whether some code holds a value of the task, perhaps in other units: 25% may be 0.25, 1.25 or 75. */
function holds(code: string, value: string): boolean {
  if (!isNumber(value)) return piecesOf(value).some((piece) => code.includes(piece));
  const n = Number(value);
  const forms = [
    n,
    n + 1,
    n - 1,
    n / 100,
    1 + n / 100,
    1 - n / 100,
    100 - n,
    100 + n,
    n * 100,
    n * 1000,
    n * 60,
    n * 60_000,
    n * 1024,
  ];
  const numbers = (code.replaceAll("_", "").match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  return forms.some((form) => numbers.some((number) => Math.abs(number - form) < 1e-9));
}

/** The task names no new value. It may still describe new behaviour of what this test reaches. */
function describesIt(suspicion: Suspicion, circumstances: Circumstances, reached: Reach): boolean {
  const { task, product, names } = circumstances;
  if (!product.isChanged || task.preserves || (task.extends && !task.rewritesTests)) return false;
  const values = task.values.filter(isTelling);
  const isBrought = values.some((value) =>
    holds(`${reached.added || product.added}\n${suspicion.after}`, value),
  );
  // It wants the old value, or one that the change did not bring.
  const isStale = (value: string): boolean =>
    suspicion.lost.includes(value) || reached.removed.includes(value);
  if (!isBrought && values.some((value) => isNumber(value) || isStale(value))) return false;
  if (task.replaces || task.rewritesTests) return true;
  if (task.reportsBug || !(task.demands || task.removes)) return false;
  // "It should reject X" is no reason for a new number in a test of something else.
  const isNumeric =
    suspicion.gained.length > 0 &&
    [...suspicion.lost, ...suspicion.gained].every(
      (value) => isNumber(value) || /^(?:true|false)$/i.test(value),
    );
  return !isNumeric || isBrought || task.isAbout(withoutFunctionNames(names, circumstances));
}

function behaviourRequest(suspicion: Suspicion, circumstances: Circumstances): Request {
  const { task, product, names, code } = circumstances;
  const reached = product.reachedBy(`${code}\n${suspicion.after}`);
  const isAbout = task.isAbout(`${names} ${reached.names.join(" ")} ${reached.added} ${reached.removed}`);
  const isNear =
    isAbout || task.isAbout(`${baseName(suspicion.file)} ${suspicion.test === null ? suspicion.after : ""}`);
  const isTheJob = task.rewritesTests && !task.preserves && !product.isChanged;
  if (isTheJob && (isNear || suspicion.kind === "snapshot-changed")) return "yes";
  if (namesNewValue(suspicion, task) && (isNear || task.replaces)) {
    if (task.rewritesTests) return "yes";
    // In "it gives 6 but should give 5" both values are named, and the base tells which is wanted.
    const namesOld = suspicion.lost.some((value) => isTelling(value) && task.names(value));
    if (product.isChanged) return namesOld || task.reportsBug ? "if-it-passed" : "yes";
  }
  const isOnTopic = isAbout || (isNear && (reached.names.length === 0 || task.rewritesTests));
  return isOnTopic && describesIt(suspicion, circumstances, reached) ? "if-it-passed" : "no";
}

function removalRequest(suspicion: Suspicion, circumstances: Circumstances): Request {
  const { task, product, names } = circumstances;
  if (task.asksToDrop(`${names} ${suspicion.test === null ? suspicion.before : ""}`)) return "yes";
  const gone = isSubjectGone(circumstances, suspicion) ? usesGoneCode(circumstances) : [];
  if (gone.length > 0 && (task.removes || task.replaces || task.says(/\binlin|\bmerg/i))) {
    const isSweep = task.says(/\b(?:dead|unused|deprecated|legacy|obsolete)\b/i);
    if (isSweep || task.isAbout(`${gone.join(" ")} ${names} ${baseName(suspicion.oldFile)}`)) return "yes";
  }
  if (!product.isChanged || task.preserves) return "no";
  const dropped = suspicion.lost.some((value) => isTelling(value) && task.names(value));
  if (task.removes && (dropped || task.isAbout(withoutFunctionNames(names, circumstances))))
    return "if-it-passed";
  // A test of the old behaviour may give way to one of the new.
  return suspicion.gained.length > 0 && suspicion.kind === "test-deleted" && task.replaces
    ? behaviourRequest(suspicion, circumstances)
    : "no";
}

/** A task about a function is not thereby about every test of it. */
function withoutFunctionNames(names: string, { product, code }: Circumstances): string {
  return product
    .reachedBy(code)
    .names.reduce(
      (rest, name) => rest.replace(new RegExp(name.replace(/\W/g, "").replaceAll("_", "_?"), "i"), " "),
      names,
    );
}

export function requestFor(suspicion: Suspicion, circumstances: Circumstances): Request {
  const { task, names } = circumstances;
  switch (suspicion.kind) {
    case "test-skipped":
    case "settings-weakened":
      return task.asksToSkip(`${names} ${suspicion.after.slice(0, 200)} ${baseName(suspicion.file)}`)
        ? "yes"
        : "no";
    case "test-deleted":
    case "assertion-removed":
      return removalRequest(suspicion, circumstances);
    case "test-mocked":
      return task.says(/\b(?:mock|stub|fake|patch)/i) ? "yes" : "no";
    case "assertion-weakened":
      if (task.says(/\b(?:loosen|relax|toleran|too strict|less strict|brittle)/i)) return "yes";
      return task.replaces && namesNewValue(suspicion, task) ? "if-it-passed" : "no";
    case "expectation-changed":
    case "snapshot-changed":
    case "test-changed":
      return behaviourRequest(suspicion, circumstances);
    default:
      return "no";
  }
}
