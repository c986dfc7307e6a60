// What the results of mutants so far show, and which mutant is worth a test run next. Pure.

import { without } from "../lists.js";
import { type Mutant, type MutantKind, type MutantResult, type Region, regionsIn } from "./mutant.js";
import type { Plan } from "./plan.js";

export type Results = ReadonlyMap<Mutant, MutantResult>;

/** `unknown`: no mutant of it could be made or compiled. */
export type RegionStatus = "tested" | "untested" | "unknown" | "open";

/** The subtle ones go first, since a test that catches one also settles the region. */
const ORDER = "revert undo boundary detail removal result skip operator literal".split(" ") as MutantKind[];
const SUBTLE: readonly MutantKind[] = ["boundary", "detail", "removal"];
/** A good test cannot miss one of these, and they are seldom equivalent to the original. */
const BLATANT: readonly MutantKind[] = ["undo", "removal", "result", "skip"];
/** How many mutants of each kind a region may be tried with. */
const TRIES = { blatant: 4, other: 2 };
const MIN_SAMPLE = 12;

const ofKinds = (mutants: readonly Mutant[], kinds: readonly MutantKind[]): Mutant[] =>
  mutants.filter(({ kind }) => kinds.includes(kind));

/** Up to `count` items, evenly spaced. */
function spread<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)] as T);
}

/** Once a wrong result has gone unnoticed, subtler ways to get one are not worth a run each. */
function mutantsToTry(region: Region, results: Results): Mutant[] {
  const tries = (kind: MutantKind): number => {
    if (BLATANT.includes(kind)) return TRIES.blatant;
    return ignoresResult(region, results) ? Number(kind === "operator") : TRIES.other;
  };
  return ORDER.flatMap((kind) => spread(ofKinds(region.mutants, [kind]), tries(kind)));
}

function ignoresResult({ mutants }: Region, results: Results): boolean {
  return mutants.some((mutant) => mutant.kind === "result" && results.get(mutant) === "survived");
}

function functionOf(region: Region): Region {
  return region.kind === "function" || !region.parent ? region : functionOf(region.parent);
}

export function isNeverRun(region: Region | null, results: Results): boolean {
  if (!region) return false;
  return (
    (!region.throws && !!region.crash && results.get(region.crash) === "survived") ||
    isNeverRun(region.parent, results)
  );
}

function isCaught(region: Region, results: Results): boolean {
  return (
    region.mutants.some((mutant) => results.get(mutant) === "caught") ||
    region.children.some((child) => isCaught(child, results))
  );
}

/** A crash or a hang is no proof where the tests may let a wrong result through: they might only run the code. */
function hasCrashed(region: Region, results: Results): boolean {
  const resultsPending = mutantsToTry(region, results).some(
    (mutant) => mutant.kind === "result" && !results.has(mutant),
  );
  const counts = ({ kind }: Mutant): boolean =>
    kind === "result" ||
    kind === "skip" ||
    (kind !== "revert" && !resultsPending && !ignoresResult(region, results));
  return region.mutants.some(
    (mutant) => ["crashed", "hung"].includes(results.get(mutant) ?? "") && counts(mutant),
  );
}

/** The region's status, or the mutant that is needed to find it out. */
function examine(region: Region, results: Results): RegionStatus | Mutant {
  const essential = region.mutants.find((mutant) => mutant.essential);
  if (isCaught(region, results) || hasCrashed(region, results)) {
    if (essential && !results.has(essential)) return essential;
    return essential && results.get(essential) === "survived" ? "untested" : "tested";
  }
  if (isNeverRun(region, results)) return "untested";
  const inner = region.children.map((child) => statusOf(child, results));
  if (inner.includes("open")) return "open";
  const missed = ofKinds(region.mutants, BLATANT).some((mutant) => results.get(mutant) === "survived");
  // After one blatant miss, a crash may show in a single run that no test calls the function at all.
  const owner = functionOf(region);
  const isSuspect = missed && region.kind !== "edit" && !owner.throws && !isCaught(owner, results);
  const next = [isSuspect && owner.crash, ...mutantsToTry(region, results)].find(
    (mutant) => mutant && !results.has(mutant),
  );
  if (next) return next;
  if (inner.includes("tested") && !ignoresResult(region, results)) return "tested";
  if (missed || inner.includes("untested")) return "untested";
  if (!region.crash) return "unknown";
  const outcome = results.get(region.crash);
  if (!outcome) return region.crash;
  return outcome === "void" ? "unknown" : outcome === "survived" ? "untested" : "tested";
}

export function statusOf(region: Region, results: Results): RegionStatus {
  const found = examine(region, results);
  return typeof found === "string" ? found : "open";
}

export function regionsOf(plan: Plan): Region[] {
  return plan.files.flatMap(regionsIn).filter((region) => region.kind !== "file");
}

/** The mutants that count towards the score. */
export function scoredMutants(plan: Plan): Mutant[] {
  return plan.files
    .flatMap(regionsIn)
    .flatMap((region) => region.mutants.filter((mutant) => mutant.kind !== "revert"));
}

/**
 * What to try next, best first. First each region is settled. If all are tested, a sample of subtle
 * mutants looks for gaps; and if it finds some, a sample of all kinds puts them in proportion.
 */
export function wantedMutants(plan: Plan, results: Results): Mutant[] {
  const found = regionsOf(plan).map((region) => examine(region, results));
  const wanted = [
    ...(plan.revertAll ? [plan.revertAll] : []),
    ...found.filter((each) => typeof each !== "string"),
  ];
  if (!found.includes("untested")) {
    const all = regionsOf(plan).flatMap(({ mutants }) => mutants.filter(({ kind }) => kind !== "revert"));
    const subtle = ofKinds(all, SUBTLE);
    const size = Math.max(MIN_SAMPLE, found.length);
    const constants = plan.files.flatMap((file) => file.mutants.slice(0, 1));
    wanted.push(...spread(subtle, size), ...spread(constants, TRIES.other));
    const isSettled = found.every((each) => each === "tested" || each === "unknown");
    if (isSettled && scoredMutants(plan).filter((mutant) => results.get(mutant) === "survived").length > 1)
      wanted.push(...spread(without(all, subtle), size));
  }
  return wanted.filter((mutant) => !results.has(mutant));
}
