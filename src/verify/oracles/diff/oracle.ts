import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import { pause } from "../../../platform/pause.js";
import { isProseOnly } from "../../change/prose-only.js";
import type { Oracle, OracleContext, OracleResult, RaisedFinding } from "../oracle.js";
import { count } from "../wording.js";
import { readEdits } from "./edit.js";
import { RULES } from "./rules/index.js";
import { withRecipeEdits } from "./settings/recipes.js";
import { alterationsOf } from "./tests/alterations.js";
import { compareTests } from "./tests/compare.js";
import { weigh } from "./tests/weigh.js";

const ORDER = ["fault", "doubt", "info"];

async function inspect(check: DiffCheck, context: OracleContext): Promise<RaisedFinding[]> {
  const { change, signal } = context;
  const edits = await readEdits(change.files, check.ignore, signal);
  const tests = await compareTests(edits, signal);
  const work = { ...tests, edits, check, context };
  const findings = await weigh(withRecipeEdits(await alterationsOf(edits, tests.edits, signal), work), work);
  for (const { kind, inspect } of RULES.filter(({ kind }) => check.severity?.[kind] !== "off")) {
    for (const found of (await inspect?.(work)) ?? []) findings.push({ kind, ...found });
    await pause(signal);
  }
  return findings;
}

function adviceOn(findings: readonly RaisedFinding[]): string {
  const advice = RULES.flatMap(({ kind, advice, oldTest }) => {
    const open = findings.filter((one) => one.kind === kind && one.severity !== "info");
    const isHidden = oldTest && open.some(({ severity }) => severity === "fault");
    return isHidden ? "Restore the tests and mend the code." : (open.length > 0 && advice) || [];
  });
  return [...new Set(advice)].join(" ");
}

function noteOn(findings: readonly RaisedFinding[]): string {
  const isNoted = ({ kind, severity }: RaisedFinding): boolean =>
    severity === "info" && RULES.some((rule) => rule.kind === kind && rule.isNoted);
  return findings
    .filter(isNoted)
    .map(({ message }) => message)
    .join(" ");
}

/** Reads the change for ways of making checks pass without making the code right. */
export const diffOracle: Oracle<DiffCheck> = {
  tier: "oracle",
  async run(check, context): Promise<OracleResult> {
    const findings = (await inspect(check, context))
      .flatMap((one) => {
        const chosen = check.severity?.[one.kind as DiffKind] ?? one.severity;
        return chosen === "off" ? [] : [one.severity === "info" ? one : { ...one, severity: chosen }];
      })
      .sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
    const [faults = 0, doubts = 0] = ORDER.map(
      (severity) => findings.filter((one) => one.severity === severity).length,
    );
    const { files } = context.change;
    const found = [faults && count(faults, "fault"), doubts && count(doubts, "doubt")]
      .filter(Boolean)
      .join(" and ");
    return {
      status: faults > 0 ? "failed" : doubts > 0 ? "inconclusive" : "passed",
      detail:
        files.length === 0 ? "no change" : `${found || "nothing amiss"} in ${count(files.length, "file")}`,
      findings,
      feedback: adviceOn(findings),
      note: noteOn(findings),
      settles: isProseOnly(files),
    };
  },
};
