import { roundScore } from "../../../confidence/index.js";
import type { Finding } from "../../../records/verdict.js";
import type { OracleResult } from "../oracle.js";
import { count } from "../wording.js";
import { type Mutant, type Region, regionsIn } from "./mutant.js";
import type { Plan } from "./plan.js";
import { isNeverRun, type Results, regionsOf, scoredMutants, statusOf, wantedMutants } from "./status.js";

/** In a small change one survivor, which may well be harmless, must not weigh like a third of the whole. */
const MIN_DENOMINATOR = 8;
const MAX_SURVIVORS_SHOWN = 15;

/** The widest untested regions. One that is untested only for what it holds gives way to that. */
function gapsIn(region: Region, results: Results): Region[] {
  const inner = region.children.flatMap((child) => gapsIn(child, results));
  if (region.kind === "file" || statusOf(region, results) !== "untested") return inner;
  return inner.length === 1 && !isNeverRun(region, results) ? inner : [region];
}

function gapFinding(region: Region, results: Results, severity: Finding["severity"]): Finding {
  const missed = regionsIn(region)
    .flatMap(({ mutants }) => mutants)
    .filter((mutant) => mutant.kind !== "revert" && results.get(mutant) === "survived")
    .slice(0, 3);
  const proof = missed.map((mutant) => mutant.when).join(", or when ") || "it crashes";
  const [verb, mend] = isNeverRun(region, results)
    ? ["runs", "Add a test that calls the real code, gets there and asserts the result."]
    : ["checks", "Add a test that fails in that case."];
  return {
    kind: `untested-${region.kind}`,
    severity,
    file: region.path,
    line: region.span.line,
    message: `No test ${verb} ${region.name}: no test notices when ${proof}. ${mend}`,
  };
}

function survivorFinding({ path: file, line, when }: Mutant): Finding {
  return { kind: "mutant-survived", severity: "info", file, line, message: `no test notices when ${when}` };
}

export interface Probed {
  results: Results;
  /** False if time ran out before the survivors had faced every test. */
  confirmed: boolean;
}

/** `asked` says whether the agent was already sent back once for a test of that file. */
export function judgeStrength(
  plan: Plan,
  { results, confirmed }: Probed,
  asked: (path: string) => boolean,
): OracleResult {
  const statuses = regionsOf(plan).map((region) => statusOf(region, results));
  const having = (status: string): number => statuses.filter((each) => each === status).length;
  const tried = scoredMutants(plan).filter((mutant) => (results.get(mutant) ?? "void") !== "void");
  const survivors = tried.filter((mutant) => results.get(mutant) === "survived");
  const gaps = plan.files.flatMap((file) => gapsIn(file, results));
  const inGaps = new Set(gaps.flatMap(regionsIn).flatMap(({ mutants }) => mutants));
  const notes = survivors
    .filter((mutant) => !inGaps.has(mutant))
    .slice(0, MAX_SURVIVORS_SHOWN)
    .map(survivorFinding);
  const findings = [
    ...gaps.map((gap) => gapFinding(gap, results, asked(gap.path) || !confirmed ? "doubt" : "fault")),
    ...notes,
  ];

  const probed = `probed ${statuses.length - having("open")} of ${statuses.length} changed functions and branches`;
  const detail = [
    gaps.length > 0 &&
      `${count(gaps.length, "changed function or branch has", "changed functions or branches have")} no test`,
    `tests caught ${tried.length - survivors.length} of ${count(tried.length, "mutant")}`,
    plan.revertAll &&
      results.get(plan.revertAll) === "survived" &&
      "the tests concerned also pass on the old code",
    having("unknown") > 0 && `${count(having("unknown"), "part")} could not be mutated`,
    plan.unread.length > 0 && `could not parse ${plan.unread.join(", ")}`,
    (!confirmed || wantedMutants(plan, results).length > 0) &&
      `out of time, having ${probed}${confirmed ? "" : " with the nearest tests only"} (raise timeoutMs for more)`,
  ]
    .filter(Boolean)
    .join("; ");
  const feedback = notes.map(({ file, message }) => `- ${file}: ${message}`).join("\n");
  const result = { detail, findings, feedback, settles: false };

  if (findings.some(({ severity }) => severity === "fault")) return { ...result, status: "failed" };
  const isBlind = having("tested") === 0 && statuses.length > 0;
  if (gaps.length + having("open") + plan.unread.length > 0 || isBlind)
    return { ...result, status: "inconclusive" };
  const score = roundScore(1 - survivors.length / Math.max(tried.length, MIN_DENOMINATOR));
  return { ...result, status: "passed", score, settles: having("tested") > 0 };
}
