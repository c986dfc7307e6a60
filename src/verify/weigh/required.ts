import { describeShown, isAtLeast } from "../../records/shown.js";
import type { Change } from "../change/change.js";
import type { RaisedFinding } from "../oracles/oracle.js";
import { permit } from "../permission/permission.js";
import type { Plan } from "../plan/plan.js";
import { type Evidence, hasFailed } from "../run/evidence.js";

const WANTED = {
  fix: "a test that fails without the change and passes with it",
  exercised: "a test that runs the changed code and checks its result",
};

/** Sends back work that shows less than `require` asks. It comes last, since a tester's proof counts too. */
export async function withRequired(evidence: Evidence, { files }: Change, plan: Plan): Promise<Evidence> {
  const { require: least } = plan.config;
  const { shown, unreached: [place] = [] } = evidence;
  if (!least || hasFailed(evidence) || (shown && isAtLeast(shown, least))) return evidence;
  const [first] = await (await import("../shown/changed-code.js")).changedCode(files);
  if (!first) return evidence;
  const { file, line } = place ?? first;
  const finding: RaisedFinding = {
    kind: "test-missing",
    file,
    line,
    severity: shown ? "fault" : "doubt",
    message: shown
      ? `${describeShown(evidence)} Add ${WANTED[least]}, as \`require: ${least}\` asks.`
      : `\`require: ${least}\` asks for ${WANTED[least]}, and that could not be measured.`,
  };
  return { ...evidence, findings: [...evidence.findings, permit(plan.permission, finding)] };
}
