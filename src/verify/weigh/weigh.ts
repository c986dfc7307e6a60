import { describeCommand } from "../../runners/command/describe.js";
import type { Change } from "../change/change.js";
import { isProseOnly } from "../change/prose-only.js";
import { permit } from "../permission/permission.js";
import type { Plan } from "../plan/plan.js";
import type { Evidence } from "../run/evidence.js";
import { withAccount } from "./claims.js";
import { gapsIn } from "./gaps.js";

/**
 * Adds what the oracles' results mean beside the plan and the agent's own account. It comes before the
 * dearer tiers, since a doubt that it raises is a reason to run them.
 */
export function weighOracles(found: Evidence, { files, root }: Change, plan: Plan): Evidence {
  const { steps, kindOf, account, config, permission } = plan;
  const findings = [...found.findings, ...gapsIn(steps, files, kindOf)];
  const evidence = { ...found, findings, settled: found.settled || isProseOnly(files) };
  if (!account) return evidence;
  const weighed = withAccount(evidence, account, {
    kinds: new Map(steps.map(({ name, check }) => [name, kindOf(check)])),
    callsOf: (name) => {
      const check = steps.find((step) => step.name === name)?.check;
      return check?.type === "command" ? describeCommand(check, root).leaves : [];
    },
    lowers: config.introspection === "lower",
  });
  const known = new Set(findings);
  return {
    ...weighed,
    findings: weighed.findings.map((each) => (known.has(each) ? each : permit(permission, each))),
  };
}
