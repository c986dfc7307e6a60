import { isProsePath } from "../../languages/paths.js";
import type { Check } from "../../platform/config/check.js";
import { pathMatcher } from "../../platform/globs.js";
import type { Tier } from "../../records/verdict.js";
import type { ChangedFile } from "../change/change.js";
import { ORACLES } from "../oracles/index.js";
import type { Judges } from "./choose-checks.js";

export interface Step {
  check: Check;
  /** Unique within the plan. */
  name: string;
  tier: Tier;
  /** Why it does not apply to this change, if it does not. */
  skip: string | null;
}

type Paths = Pick<ChangedFile, "path" | "oldPath">;

export const LEFT_OUT = "left out here";

const READS_PROSE =
  /\.(md|rst|adoc|txt)\b|markdown|\b(mdl|vale|sphinx|mkdocs|docs?|readme|changelog)\b|spell/i;

export function isProseOnly(files: readonly Paths[]): boolean {
  return files.length > 0 && files.every(({ path, oldPath }) => isProsePath(path) && isProsePath(oldPath));
}

function skipReason(
  check: Check,
  origin: "given" | "configured" | "detected",
  files: readonly Paths[],
): string | null {
  if (check.enabled === false) return "switched off";
  // With nothing changed there is nothing to narrow by, and the question is whether the project is sound.
  if (files.length === 0) return null;
  const isChosen = origin === "given" || (origin === "configured" && check.paths !== undefined);
  const needsCode =
    check.type === "strength" ||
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
export function planChecks(
  { checks, detected, given }: Pick<Judges, "checks" | "detected" | "given">,
  files: readonly Paths[],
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
        return {
          check,
          name: use > 1 ? `${name} #${use}` : name,
          tier,
          skip: skipReason(check, origin, files) ?? (leftOut.includes(name) ? LEFT_OUT : null),
        };
      }),
  );
}
