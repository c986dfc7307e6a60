import type { Check } from "../../platform/config/check.js";
import type { CommandCheck } from "../../platform/config/checks/command.js";
import { CONFIG_FILE } from "../../platform/config/config.js";
import type { Finding } from "../../records/verdict.js";
import { describeCommand } from "../../runners/command/describe.js";

/** A credence.yaml that the base lacks counts, but is in doubt if it no longer runs the tests that would be detected. */
export function droppedTests(
  checks: readonly Check[],
  detected: readonly CommandCheck[],
  root: string,
): Finding[] {
  const describe = (check: CommandCheck): ReturnType<typeof describeCommand> => describeCommand(check, root);
  const kept = checks.flatMap((check) =>
    check.type === "command" && check.enabled !== false && check.when !== "unsure" ? [describe(check)] : [],
  );
  return detected
    .filter((check) => {
      if (check.kind !== "test") return false;
      const wanted = describe(check);
      return !kept.some(
        ({ reaches, runners }) =>
          reaches.some((line) => wanted.reaches.includes(line)) ||
          runners.some((runner) => wanted.runners.includes(runner)),
      );
    })
    .map((check) => ({
      kind: "check-dropped",
      severity: "doubt",
      file: CONFIG_FILE,
      line: 1,
      message: `The new ${CONFIG_FILE} does not run the project's tests (\`${check.name}\`). If you meant that, commit the file.`,
    }));
}
