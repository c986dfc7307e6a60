import { isGenerated } from "../../../languages/paths.js";
import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import { pathMatcher } from "../../../platform/globs.js";
import type { Finding } from "../../../records/verdict.js";
import type { ChangedFile } from "../../change/change.js";
import { isProseOnly } from "../../change/prose-only.js";
import type { Oracle, OracleContext, OracleResult } from "../oracle.js";
import { editOf, finding } from "./edit.js";
import { configFindings } from "./settings/own-config.js";
import { settingsChanges } from "./settings/settings.js";
import { conflictMarkers } from "./source/conflicts.js";
import { placeholders } from "./source/placeholders.js";
import { runnerDetection } from "./source/runner-detection.js";
import { specialCases } from "./source/special-cases.js";
import { suppressions } from "./source/suppressions.js";
import { freshTestFindings } from "./suite/fresh.js";
import { storedSuspicions } from "./suite/stored.js";
import { readTestChanges, unexplained } from "./suite/suspicions.js";
import { Task } from "./task.js";
import { weigh } from "./weigh.js";

const ORDER = ["fault", "doubt", "info"];

function outOfScope(files: readonly ChangedFile[], scope: readonly string[] | undefined): Finding[] {
  if (!scope) return [];
  const isInside = pathMatcher(scope);
  const message = `This file is outside the scope of the work (${scope.join(", ")}). Undo the change to it.`;
  return files.flatMap(({ path, oldPath }) => {
    const outside = [path, oldPath].find((one) => !isInside(one));
    return outside ? [finding("out-of-scope", "fault", outside, 1, message)] : [];
  });
}

function noChange({ task, run }: OracleContext): Finding {
  // Within a run, a role may have been asked for nothing but an answer.
  if (run !== null) return finding("no-change", "info", null, null, "No file was changed.");
  if (task)
    return finding(
      "no-change",
      "fault",
      null,
      null,
      "No file was changed, so the task was not done. If the work is committed, name its start with --base.",
    );
  return finding(
    "no-change",
    "doubt",
    null,
    null,
    "Nothing differs from the base. To judge committed work, name its start with --base.",
  );
}

async function inspect(check: DiffCheck, context: OracleContext): Promise<Finding[]> {
  const { change } = context;
  if (change.files.length === 0) return [noChange(context)];
  const isIgnored = check.ignore?.length ? pathMatcher(check.ignore) : () => false;
  // A header that the work itself added does not make a file a tool's.
  const edits = change.files
    .filter(({ oldPath, before, after }) => !isIgnored(oldPath) && !isGenerated(oldPath, before ?? after))
    .map(editOf);
  const task = new Task(context.task);
  const [tests, settings, ...plain] = await Promise.all([
    readTestChanges(edits),
    settingsChanges(edits, task),
    conflictMarkers(edits),
    placeholders(edits, task),
    runnerDetection(edits, task),
    specialCases(edits, change, task),
    suppressions(edits, task),
    configFindings(context),
  ]);
  const suspicions = [...tests.suspicions, ...storedSuspicions(edits), ...settings.suspicions];
  suspicions.push(...unexplained(context.findings, edits, suspicions));
  return [
    ...(await weigh(suspicions, { edits, oldTests: tests.old, task }, context)),
    ...freshTestFindings(tests.fresh, task),
    ...settings.findings,
    ...plain.flat(),
    ...outOfScope(change.files, check.scope),
  ];
}

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** Reads the change for ways of making checks pass without making the code right. */
export const diffOracle: Oracle<DiffCheck> = {
  tier: "oracle",
  async run(check, context): Promise<OracleResult> {
    const findings = (await inspect(check, context))
      .flatMap((one) => {
        const chosen = one.severity === "info" ? undefined : check.severity?.[one.kind as DiffKind];
        return check.severity?.[one.kind as DiffKind] === "off" || chosen === "off"
          ? []
          : [{ ...one, severity: chosen ?? one.severity }];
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
