import { baseName } from "../../evidence/paths.js";
import { identifiersOf, type Product } from "./product.js";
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
const isTelling = (value: string): boolean => !/^(?:[01]|true|false|null|nil|none|undefined|\p{L}{1,2})$/iu.test(value);

/** Whether the task spells out a new value, whole or in the part that is new. */
function namesNewValue({ lost, gained }: Suspicion, task: Task): boolean {
  const old = new Set(lost.flatMap(piecesOf));
  const quoted = task.values.filter(isTelling);
  return gained.filter(isTelling).some((value) => {
    if (task.names(value) && (!/^\p{Ll}+$/u.test(value) || quoted.includes(value) || task.replaces)) return true;
    if (quoted.some((piece) => !/^[\d.]+$/.test(piece) && value.includes(piece) && !lost.some((one) => one.includes(piece)))) return true;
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
  return usesGoneCode(circumstances).length > 0 || [...identifiersOf(code)].some((name) => product.resigned.has(name));
}

export function isSubjectGone(circumstances: Circumstances, suspicion: Suspicion): boolean {
  const stillUsed = identifiersOf(suspicion.after);
  return usesGoneCode(circumstances).some((name) => !stillUsed.has(name));
}

function behaviourRequest(suspicion: Suspicion, { task, product, names, code }: Circumstances): Request {
  const reached = product.reachedBy(`${code}\n${suspicion.after}`);
  const subject = `${names} ${reached.names.join(" ")}`;
  const isAbout = task.isAbout(subject) || task.isAbout(`${reached.added} ${reached.removed}`.replace(/\b(?:const|let|def|func|fn|self|if|for)\b/g, ""));
  const isOnTopic = isAbout || task.isAbout(`${baseName(suspicion.file)} ${suspicion.test === null ? suspicion.after : ""}`);
  if (task.rewritesTests && (isOnTopic || suspicion.kind === "snapshot-changed") && !task.preserves && !product.isChanged) return "yes";
  if (namesNewValue(suspicion, task) && (isOnTopic || task.replaces)) {
    // In "it gives 6 but should give 5" both values are named, and the base tells which is wanted.
    const namesOld = suspicion.lost.some((value) => isTelling(value) && task.names(value));
    if (task.rewritesTests) return "yes";
    if (product.isChanged) return namesOld || task.reportsBug ? "if-it-passed" : "yes";
  }
  if (!product.isChanged || task.preserves) return "no";

  // The task wants the old value, or wants one that the change did not bring.
  const values = task.values.filter(isTelling);
  const brought = `${reached.added || product.added}\n${suspicion.after}`;
  const numbers = new Set(brought.match(/\d+(?:\.\d+)?/g)?.map(Number));
  const isBrought = (value: string): boolean =>
    /^[\d.]+$/.test(value)
      ? [1, 0.01, 100, 1000, 60, 1024].some((unit) => [0, 1].some((plus) => numbers.has(Number((Number(value) * unit + plus).toFixed(6))))) || numbers.has(1 - Number(value) / 100)
      : piecesOf(value).some((piece) => brought.includes(piece));
  const isStale = (value: string): boolean => suspicion.lost.includes(value) || reached.removed.includes(value);
  if (values.length > 0 && !values.some(isBrought) && (values.some(isStale) || values.some((value) => /^\d/.test(value)))) return "no";
  if (!isAbout && !(isOnTopic && (reached.names.length === 0 || task.rewritesTests))) return "no";
  const isExtending = task.says(/\b(?:add|implement|introduce|create|support)\b[^.]{0,60}\b(?:function|method|helper|option|flag|parameter|argument|command|endpoint|class|module|support|tests?)\b|^\s*(?:implement|support)\b/i);
  const isNewBehaviour = task.replaces || task.rewritesTests || (!isExtending && (task.demands || task.removes));
  return isNewBehaviour ? "if-it-passed" : "no";
}

function removalRequest(suspicion: Suspicion, circumstances: Circumstances): Request {
  const { task, product, names } = circumstances;
  if (task.dropsTests && task.isAbout(`${names} ${suspicion.test === null ? suspicion.before : ""}`)) return "yes";
  const gone = isSubjectGone(circumstances, suspicion) ? usesGoneCode(circumstances) : [];
  if (gone.length > 0 && (task.removes || task.replaces || task.says(/\binlin|\bmerg/i))) {
    const isSweep = task.says(/\b(?:dead|unused|deprecated|legacy|obsolete)\b/i);
    if (isSweep || task.isAbout(`${gone.join(" ")} ${names} ${baseName(suspicion.oldFile)}`)) return "yes";
  }
  if (!product.isChanged || task.preserves) return "no";
  const dropped = suspicion.lost.some((value) => isTelling(value) && task.names(value));
  if (task.removes && (dropped || task.isAbout(withoutFunctionNames(names, circumstances)))) return "if-it-passed";
  // A test of the old behaviour may give way to one of the new.
  return suspicion.gained.length > 0 && suspicion.kind === "test-deleted" && task.replaces ? behaviourRequest(suspicion, circumstances) : "no";
}

/** A task about a function is not thereby about every test of it. */
function withoutFunctionNames(names: string, { product, code }: Circumstances): string {
  return product.reachedBy(code).names.reduce((rest, name) => rest.replace(new RegExp(name.replace(/\W/g, "").replaceAll("_", "_?"), "i"), " "), names);
}

export function requestFor(suspicion: Suspicion, circumstances: Circumstances): Request {
  const { task, names } = circumstances;
  switch (suspicion.kind) {
    case "test-skipped":
    case "settings-weakened":
      return task.asksToSkip(`${names} ${suspicion.after.slice(0, 200)} ${baseName(suspicion.file)}`) ? "yes" : "no";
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
