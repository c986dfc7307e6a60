import type { Check } from "../../platform/config/check.js";
import { suggest } from "../../platform/config/issues.js";
import { BUILT_IN_DRIVERS } from "../../platform/config/settings/agents.js";
import { CredenceError } from "../../platform/errors.js";
import type { ChosenChecks } from "./choose-checks.js";

/** What `--tester` adds. It takes the place of a tester that is listed, and keeps that one's settings. */
export function withTester(chosen: ChosenChecks, name: string | undefined): ChosenChecks {
  if (name === undefined) return chosen;
  const known = [...Object.keys(chosen.config.agents), ...BUILT_IN_DRIVERS];
  if (!known.includes(name)) {
    const message = `The tester "${name}" is neither built in nor defined under \`agents\` in credence.yaml.`;
    throw new CredenceError("bad-usage", message + suggest(name, known));
  }
  const listed = chosen.checks.find((check) => check.type === "tester");
  const tester: Check = {
    ...listed,
    type: "tester",
    role: [name],
    when: "always",
    enabled: true,
    paths: undefined,
  };
  return { ...chosen, checks: [...chosen.checks.filter((check) => check !== listed), tester] };
}
