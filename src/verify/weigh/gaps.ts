import { languageOf } from "../../languages/index.js";
import { isGenerated } from "../../languages/paths.js";
import type { Check } from "../../platform/config/check.js";
import { pathMatcher } from "../../platform/globs.js";
import type { Finding } from "../../records/verdict.js";
import type { ChangedFile } from "../change/change.js";
import type { Step } from "../plan/steps.js";

/** What the plan leaves untested: tests that the caller left out, and source files outside every command's `paths`. */
export function gapsIn(
  steps: readonly Step[],
  files: readonly ChangedFile[],
  kindOf: (check: Check) => string,
): Finding[] {
  const commands = steps.filter(
    ({ check }) => check.type === "command" && ["test", "other"].includes(kindOf(check)),
  );
  const findings = commands
    .filter(({ check, leftOut }) => leftOut && kindOf(check) === "test")
    .map(({ name }): Finding => {
      const message = `\`${name}\` is left to \`credence verify\`.`;
      return { kind: "check-left-out", severity: "doubt", file: null, line: null, message, check: name };
    });
  const reaches = commands.filter(({ skip }) => !skip).map(({ check }) => pathMatcher(check.paths ?? []));
  const [first, ...rest] = files.filter(
    ({ path, status }) =>
      status !== "deleted" &&
      languageOf(path) &&
      !isGenerated(path) &&
      !reaches.some((covers) => covers(path)),
  );
  if (!first || reaches.length === 0) return findings;
  const message = `No test command covers this file${rest.length > 0 ? ` or ${rest.length} more` : ""}.`;
  return [...findings, { kind: "not-covered", severity: "info", file: first.path, line: 1, message }];
}
