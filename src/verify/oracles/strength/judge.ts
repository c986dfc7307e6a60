import { roundScore } from "../../../confidence/index.js";
import type { Finding } from "../../../records/verdict.js";
import type { OracleResult } from "../oracle.js";
import { type Mutant, type Region, regionsIn } from "./mutant.js";
import type { Plan } from "./plan.js";
import { type Fates, isNeverRun, regionsOf, scoredMutants, standingOf, wantedMutants } from "./standing.js";

/** In a small change one survivor, which may well be harmless, must not weigh like a third of the whole. */
const MIN_DENOMINATOR = 8;
const MAX_SURVIVORS_SHOWN = 15;

const count = (n: number, one: string, many = `${one}s`): string => `${n} ${n === 1 ? one : many}`;

/** The widest untested regions. One that is untested only for what it holds gives way to that. */
function gapsIn(region: Region, fates: Fates): Region[] {
  const inner = region.children.flatMap((child) => gapsIn(child, fates));
  if (region.kind === "file" || standingOf(region, fates) !== "untested") return inner;
  return inner.length === 1 && !isNeverRun(region, fates) ? inner : [region];
}

function gapFinding(region: Region, fates: Fates, severity: Finding["severity"]): Finding {
  const missed = regionsIn(region)
    .flatMap(({ mutants }) => mutants)
    .filter((mutant) => mutant.kind !== "revert" && fates.get(mutant) === "survived")
    .slice(0, 3);
  const proof = missed.map((mutant) => mutant.when).join(", or when ") || "it crashes";
  const [verb, mend] = isNeverRun(region, fates)
    ? ["runs", "Add a test that calls the real code, gets there and asserts the result."]
    : ["checks", "Add a test that fails in that case."];
  return {
    kind: `untested-${region.kind}`,
    severity,
    file: region.path,
    line: region.line,
    message: `No test ${verb} ${region.name}: no test notices when ${proof}. ${mend}`,
  };
}

function survivorFinding({ path, line, when }: Mutant): Finding {
  return {
    kind: "mutant-survived",
    severity: "info",
    file: path,
    line,
    message: `no test notices when ${when}`,
  };
}

export interface Probed {
  fates: Fates;
  /** False if time ran out before the survivors had faced every test. */
  confirmed: boolean;
}

/** `asked` says whether the agent was already sent back once for a test of that file. */
export function judgeStrength(
  plan: Plan,
  { fates, confirmed }: Probed,
  asked: (path: string) => boolean,
): OracleResult {
  const standings = regionsOf(plan).map((region) => standingOf(region, fates));
  const having = (standing: string): number => standings.filter((each) => each === standing).length;
  const tried = scoredMutants(plan).filter((mutant) => (fates.get(mutant) ?? "void") !== "void");
  const survivors = tried.filter((mutant) => fates.get(mutant) === "survived");
  const gaps = plan.files.flatMap((file) => gapsIn(file, fates));
  const inGaps = new Set(gaps.flatMap(regionsIn).flatMap(({ mutants }) => mutants));
  const notes = survivors
    .filter((mutant) => !inGaps.has(mutant))
    .slice(0, MAX_SURVIVORS_SHOWN)
    .map(survivorFinding);
  const findings = [
    ...gaps.map((gap) => gapFinding(gap, fates, asked(gap.path) || !confirmed ? "doubt" : "fault")),
    ...notes,
  ];

  const probed = `probed ${standings.length - having("open")} of ${standings.length} changed functions and branches`;
  const detail = [
    gaps.length > 0 &&
      `${count(gaps.length, "changed function or branch has", "changed functions or branches have")} no test`,
    `tests caught ${tried.length - survivors.length} of ${count(tried.length, "mutant")}`,
    plan.revertAll &&
      fates.get(plan.revertAll) === "survived" &&
      "the tests concerned also pass on the old code",
    having("unknown") > 0 && `${count(having("unknown"), "part")} could not be mutated`,
    plan.unread.length > 0 && `could not parse ${plan.unread.join(", ")}`,
    (!confirmed || wantedMutants(plan, fates).length > 0) &&
      `out of time, having ${probed}${confirmed ? "" : " with the nearest tests only"} (raise timeoutMs for more)`,
  ]
    .filter(Boolean)
    .join("; ");
  const feedback = notes.map(({ file, message }) => `- ${file}: ${message}`).join("\n");
  const result = { detail, findings, feedback, settles: false };

  if (findings.some(({ severity }) => severity === "fault")) return { ...result, status: "failed" };
  const isBlind = having("tested") === 0 && standings.length > 0;
  if (gaps.length + having("open") + plan.unread.length > 0 || isBlind)
    return { ...result, status: "inconclusive" };
  const score = roundScore(1 - survivors.length / Math.max(tried.length, MIN_DENOMINATOR));
  return { ...result, status: "passed", score, settles: having("tested") > 0 };
}
