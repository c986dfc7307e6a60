import type { Finding, Severity } from "../../../records/verdict.js";
import type { RanTest } from "../../../runners/command/identify.js";
import type { OracleResult } from "../oracle.js";
import { gist, linesThatMatter } from "./excerpt.js";
import type { Run } from "./execute.js";
import { countWith, outcomeOf, plural, tally } from "./outcome.js";

/**
 * `asked`: it failed at the base too, and the task is to make it pass. `altered`: it failed there too, with other
 * values. `unguarded`: it is old, and no test that passes reaches the change.
 */
export type Origin = "new" | "asked" | "altered" | "unguarded" | "old" | "flaky" | "known";

export interface Failure {
  test: RanTest;
  origin: Origin;
  /** Why the base could not be asked. */
  baseNotRun?: string;
}

export interface CommandResult extends OracleResult {
  /** A failure that is excused may have kept the rest of the command from running. */
  stoppedEarly?: boolean;
}

/** The score of a pass that needed a second try. By default that is accepted with a note. */
const FLAKY_SCORE = 0.8;
const MAX_FINDINGS = 50;
const MAX_EXCERPTS = 5;

const ORIGINS: Record<Origin, { kind: Finding["kind"]; severity: Severity; says: string }> = {
  new: { kind: "test-failed", severity: "fault", says: "" },
  asked: { kind: "test-still-failing", severity: "fault", says: ", as it did before the change" },
  altered: {
    kind: "old-failure",
    severity: "doubt",
    says: ", and did so with other values before the change",
  },
  unguarded: {
    kind: "old-failure",
    severity: "doubt",
    says: ", as it did before the change, and no passing test reaches the change",
  },
  old: { kind: "old-failure", severity: "info", says: ", as it did before the change" },
  flaky: {
    kind: "flaky-test",
    severity: "info",
    says: " at times (it is flaky, and passed when it ran again)",
  },
  known: { kind: "known-failure", severity: "info", says: ", and is listed under knownFailures" },
};

export function isFault({ origin }: Failure): boolean {
  return ORIGINS[origin].severity === "fault";
}

function findingFor({ test, origin }: Failure): Finding {
  const { kind, severity, says } = ORIGINS[origin];
  const subject = test.didNotLoad
    ? `${test.name} fails before it reports any test`
    : `The test "${test.name}" fails`;
  const why = origin === "known" ? "" : gist(test.message);
  return {
    kind,
    severity,
    file: test.file,
    line: test.line,
    message: `${subject}${says}${why ? `: ${why}` : "."}`,
  };
}

/** The result of a run whose failures all have an origin. */
export function resultOf(run: Run, traced: readonly Failure[], isReached: boolean): CommandResult {
  const failures = traced.map(
    (failure): Failure =>
      failure.origin === "old" && !isReached ? { ...failure, origin: "unguarded" } : failure,
  );
  const aside = failures.find(({ baseNotRun }) => baseNotRun)?.baseNotRun;
  const order = Object.keys(ORIGINS);
  const sorted = failures.toSorted((a, b) => order.indexOf(a.origin) - order.indexOf(b.origin));
  const findings = sorted.slice(0, MAX_FINDINGS).map(findingFor);
  const count = (origin: Origin): number => failures.filter((failure) => failure.origin === origin).length;
  const kinds = {
    new: count("new"),
    old: count("old") + count("asked") + count("altered") + count("unguarded"),
    flaky: count("flaky"),
    known: count("known"),
  };
  const parts = Object.entries(kinds)
    .filter(([, n]) => n > 0)
    .map(([word, n]) => `${n} ${word}`);
  const detail =
    kinds.new === failures.length ? outcomeOf(run).detail : `${tally(run)} (${parts.join(", ")})`;
  const worst = findings[0]?.severity;
  if (worst === "info") {
    const flaky = sorted.find(({ origin }) => origin === "flaky")?.test.name;
    if (countWith(run, "passed") + kinds.flaky === 0)
      return {
        status: "inconclusive",
        detail: `no test passed: ${detail}`,
        findings,
        settles: false,
      };
    const old = sorted.filter(({ origin }) => origin === "old").map(({ test }) => `"${test.name}"`);
    const subject =
      old.length > 1 ? `${old[0]} and ${plural(old.length - 1, "other test")} fail` : `${old[0]} fails`;
    return {
      note: old.length > 0 ? `${subject} as before the change.` : undefined,
      status: "passed",
      detail: flaky ? `${detail}; "${flaky}" is flaky` : detail,
      findings,
      settles: true,
      score: flaky ? FLAKY_SCORE : 1,
    };
  }
  const excerpts = sorted
    .filter(({ origin }) => ORIGINS[origin].severity === worst)
    .slice(0, MAX_EXCERPTS)
    .map(
      ({ test }) =>
        `${test.id}\n${linesThatMatter(test.message.length > 20 ? test.message : run.output, 14)}`,
    );
  if (worst === "doubt")
    excerpts.push("To accept work despite old failures, list them under `knownFailures` in credence.yaml.");
  if (aside)
    findings.push({
      kind: "base-not-run",
      severity: "info",
      file: null,
      line: null,
      message: `The base could not show which failures are old: ${aside}`,
    });
  return {
    status: worst === "fault" ? "failed" : "inconclusive",
    detail,
    findings,
    settles: false,
    feedback: excerpts.join("\n\n"),
  };
}
