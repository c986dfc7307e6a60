import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import { isProseOnly } from "../../change/prose-only.js";
import type { Oracle, OracleContext, OracleResult, RaisedFinding } from "../oracle.js";
import { readEdits } from "./edit.js";
import { createPause } from "./pause.js";
import { RULES } from "./rules/index.js";
import { compareTests } from "./tests/compare.js";
import { weighAlterations } from "./tests/weigh.js";

const ORDER = ["fault", "doubt", "info"];

async function inspect(check: DiffCheck, context: OracleContext): Promise<RaisedFinding[]> {
  const pause = createPause(context.signal);
  const edits = await readEdits(context.change.files, check.ignore, pause);
  const rules = RULES.filter(({ kind }) => check.severity?.[kind] !== "off");
  const { alterations, oldTests, newTests } = await compareTests(edits, RULES, pause);
  const findings = await weighAlterations(alterations, { edits, oldTests, context, pause });
  for (const { kind, inspect } of rules) {
    for (const found of (await inspect?.({ edits, newTests, check, context })) ?? [])
      findings.push({ kind, ...found });
    await pause();
  }
  return findings;
}

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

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
      settles: isProseOnly(files),
    };
  },
};
