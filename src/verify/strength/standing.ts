// What the fates of mutants so far show, and which mutant is worth a test run next. Pure.
import { type Fate, type Mutant, type MutantKind, type Region, regionsIn } from "./mutant.js";
import type { Plan } from "./plan.js";

export type Fates = ReadonlyMap<Mutant, Fate>;

/** `unknown`: no mutant of it could be made or compiled. */
export type Standing = "tested" | "untested" | "unknown" | "open";

/** The subtle ones go first, since a test that catches one also settles the region. */
const ORDER: readonly MutantKind[] = [
  "revert",
  "undo",
  "boundary",
  "detail",
  "removal",
  "result",
  "skip",
  "operator",
  "literal",
];
const SUBTLE: readonly MutantKind[] = ["boundary", "detail", "removal"];
/** A good test cannot miss one of these, and they are seldom equivalent to the original. */
const BLATANT: readonly MutantKind[] = ["undo", "removal", "result", "skip"];
const TRIES_OF_A_KIND = 2;
const MIN_SAMPLE = 12;

const isAny =
  (kinds: readonly MutantKind[]) =>
  (mutant: Mutant): boolean =>
    kinds.includes(mutant.kind);

/** Up to `count` items, evenly spaced. */
function spread<T>(items: readonly T[], count: number): T[] {
  const step = Math.max(1, items.length / count);
  return items.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
}

function witnesses({ mutants }: Region): Mutant[] {
  return ORDER.flatMap((kind) =>
    spread(
      mutants.filter((mutant) => mutant.kind === kind),
      BLATANT.includes(kind) ? 2 * TRIES_OF_A_KIND : TRIES_OF_A_KIND,
    ),
  );
}

function functionOf(region: Region): Region {
  return region.kind === "function" || !region.parent ? region : functionOf(region.parent);
}

export function isNeverRun(region: Region | null, fates: Fates): boolean {
  if (!region) return false;
  return (
    (!region.throws && !!region.crash && fates.get(region.crash) === "survived") ||
    isNeverRun(region.parent, fates)
  );
}

/** A crash or a hang is no proof where the tests let a wrong result through: they only run the code. */
function isProven({ mutants }: Region, fates: Fates): boolean {
  const ignoresResult = mutants.some(
    (mutant) => mutant.kind === "result" && fates.get(mutant) === "survived",
  );
  const resultsPending = mutants.some((mutant) => mutant.kind === "result" && !fates.has(mutant));
  return mutants.some((mutant) => {
    const fate = fates.get(mutant);
    if (fate !== "crashed" && fate !== "hung") return fate === "caught";
    if (mutant.kind === "revert") return false;
    return mutant.kind === "result" || mutant.kind === "skip" || !(ignoresResult || resultsPending);
  });
}

/** The region's standing, or the mutant that is needed to find it out. */
function examine(region: Region, fates: Fates): Standing | Mutant {
  const inner = region.children.map((child) => standingOf(child, fates));
  if (isProven(region, fates) || inner.includes("tested")) return "tested";
  if (isNeverRun(region, fates)) return "untested";
  if (inner.includes("open")) return "open";
  const missed = region.mutants.some((mutant) => isAny(BLATANT)(mutant) && fates.get(mutant) === "survived");
  // After one blatant miss, a crash may show in a single run that nothing gets here at all.
  const shortcuts =
    missed && region.kind !== "edit"
      ? [functionOf(region), region].filter((each) => !each.throws).map((each) => each.crash)
      : [];
  const next = [...shortcuts, ...witnesses(region)].find((mutant) => mutant && !fates.has(mutant));
  if (next) return next;
  if (missed || inner.includes("untested")) return "untested";
  if (!region.crash) return "unknown";
  const fate = fates.get(region.crash);
  if (!fate) return region.crash;
  return fate === "void" ? "unknown" : fate === "survived" ? "untested" : "tested";
}

export function standingOf(region: Region, fates: Fates): Standing {
  const found = examine(region, fates);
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
export function wantedMutants(plan: Plan, fates: Fates): Mutant[] {
  const found = regionsOf(plan).map((region) => examine(region, fates));
  const wanted = [
    ...(plan.revertAll ? [plan.revertAll] : []),
    ...found.filter((each) => typeof each !== "string"),
  ];
  if (!found.includes("untested")) {
    const all = scoredMutants(plan);
    const size = Math.max(MIN_SAMPLE, found.length);
    const constants = plan.files.flatMap((file) => spread(file.mutants, TRIES_OF_A_KIND));
    wanted.push(...spread(all.filter(isAny(SUBTLE)), size), ...constants);
    if (
      !found.some((each) => each !== "tested" && each !== "unknown") &&
      all.filter((mutant) => fates.get(mutant) === "survived").length > 1
    )
      wanted.push(
        ...spread(
          all.filter((mutant) => !isAny(SUBTLE)(mutant)),
          2 * size,
        ),
      );
  }
  return wanted.filter((mutant) => !fates.has(mutant));
}
