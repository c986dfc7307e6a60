import { isProsePath } from "../../languages/paths.js";
import { type Check, probesCode } from "../../platform/config/check.js";
import { pathMatcher } from "../../platform/globs.js";
import type { Tier } from "../../records/verdict.js";
import type { ChangedFile } from "../change/change.js";
import { isProseOnly } from "../change/prose-only.js";
import { ORACLES } from "../oracles/index.js";
import type { ChosenChecks } from "./choose-checks.js";

export interface Step {
  check: Check;
  /** Unique within the plan. */
  name: string;
  tier: Tier;
  /** Why it does not apply to this change, if it does not. */
  skip: string | null;
  /** It applies, but the caller left it out. */
  leftOut?: boolean;
}

type Paths = Pick<ChangedFile, "path" | "oldPath">;

const READS_PROSE =
  /\.(md|rst|adoc|txt)\b|markdown|\b(mdl|vale|sphinx|mkdocs|docs?|readme|changelog)\b|spell/i;

function skipReason(
  check: Check,
  origin: "given" | "configured" | "detected",
  files: readonly Paths[] | null,
): string | null {
  if (check.enabled === false) return "switched off";
  if (files === null) return null;
  if (files.length === 0) return check.type === "diff" ? null : "nothing changed";
  const isChosen = origin === "given" || (origin === "configured" && check.paths !== undefined);
  const needsCode =
    probesCode(check) ||
    (check.type === "command" && (origin === "detected" || !READS_PROSE.test(check.run)));
  if (needsCode && !isChosen && isProseOnly(files)) return "only prose changed";
  if (!check.paths) return null;
  const paths = files
    .flatMap(({ path, oldPath }) => [path, oldPath])
    .filter((path) => origin !== "detected" || !isProsePath(path));
  return paths.some(pathMatcher(check.paths)) ? null : "the change cannot affect it";
}

function nameOf(check: Check): string {
  if (check.name) return check.name;
  if (check.type === "command") return check.run.split("\n")[0] ?? check.run;
  return check.type === "schema" && check.file ? `schema (${check.file})` : check.type;
}

/** The checks in the order in which they run. Checks of one type keep the order in which they were listed. */
export function stepsFor(
  { checks, detected, given }: Pick<ChosenChecks, "checks" | "detected" | "given">,
  files: readonly Paths[] | null,
  leftOut: readonly string[] = [],
): Step[] {
  const uses = new Map<string, number>();
  return Object.entries(ORACLES).flatMap(([type, { tier }]) =>
    checks
      .filter((check) => check.type === type)
      .map((check) => {
        const name = nameOf(check);
        const origin = given ? "given" : detected.includes(check) ? "detected" : "configured";
        const use = (uses.get(name) ?? 0) + 1;
        uses.set(name, use);
        const skip = skipReason(check, origin, files);
        return {
          check,
          name: use > 1 ? `${name} #${use}` : name,
          tier,
          ...(!skip && leftOut.includes(name) ? { skip: "left out here", leftOut: true } : { skip }),
        };
      }),
  );
}

/** As `stepsFor`, with no change to narrow the checks by. */
export function allSteps(chosen: Parameters<typeof stepsFor>[0], leftOut: readonly string[] = []): Step[] {
  return stepsFor(chosen, null, leftOut);
}
