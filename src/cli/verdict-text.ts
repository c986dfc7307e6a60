import { shellQuote } from "../platform/process.js";
import { allowArguments, placeOf } from "../records/findings.js";
import type { InboxItem } from "../records/inbox-item.js";
import { shownAndNote } from "../records/shown.js";
import type { CheckResult, Finding, Verdict } from "../records/verdict.js";
import { style, table } from "./style.js";

const MAX_FINDINGS = 12;
const MAX_SKIPPED = 4;
const MAX_DETAIL_LINES = 30;

const ACTIONS = { accept: style.green, retry: style.red, escalate: style.yellow } as const;
const STATUSES = {
  passed: style.green,
  failed: style.red,
  inconclusive: style.yellow,
  skipped: style.dim,
} as const;
const SEVERITIES = { fault: style.red, doubt: style.yellow, info: style.dim } as const;

export function actionText({ action }: Pick<Verdict, "action">): string {
  return ACTIONS[action](action.toUpperCase());
}

function checkRows(checks: readonly CheckResult[]): string[][] {
  const skipped = checks.filter(({ status }) => status === "skipped");
  const folds = skipped.length > MAX_SKIPPED;
  const rows = checks
    .filter(({ status }) => !folds || status !== "skipped")
    .map(({ status, name, detail, durationMs = 0 }) => [
      STATUSES[status](status),
      name.length > 48 ? `${name.slice(0, 47)}…` : name,
      `${detail.split("\n")[0]}${durationMs >= 1000 ? style.dim(` (${(durationMs / 1000).toFixed(1)} s)`) : ""}`,
    ]);
  return folds
    ? [
        ...rows,
        [style.dim("skipped"), `${skipped.length} checks`, skipped.map(({ name }) => name).join(", ")],
      ]
    : rows;
}

function findingLines(findings: readonly Finding[]): string[] {
  const order = Object.keys(SEVERITIES);
  // These only repeat a row of the table of checks.
  const shown = findings.filter(({ kind }) => kind !== "check-failed" && kind !== "check-inconclusive");
  const lines = shown
    .toSorted((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity))
    .slice(0, MAX_FINDINGS)
    .map((finding) => {
      const label = finding.clearedBy
        ? style.dim(`cleared by ${finding.clearedBy}`)
        : finding.excusedBy
          ? style.dim("asked")
          : SEVERITIES[finding.severity](finding.severity.padEnd(5));
      return `  ${[label, finding.file && style.cyan(placeOf(finding)), finding.message].filter(Boolean).join("  ")}`;
    });
  return shown.length > MAX_FINDINGS
    ? [...lines, `  and ${shown.length - MAX_FINDINGS} more: --json lists them all.`]
    : lines;
}

/** The terminal report: the decision and its reason, then the checks, the findings and the lines that matter. */
export function verdictText(verdict: Verdict): string {
  const [shown, note] = shownAndNote(verdict);
  const [, ...details] = verdict.feedback.split("\n\n");
  const lines = details.join("\n\n").split("\n");
  const excerpt = lines.slice(0, MAX_DETAIL_LINES).map((line) => style.dim(`  ${line}`));
  if (lines.length > MAX_DETAIL_LINES) excerpt.push(style.dim("  … `feedback` in --json has the rest."));
  return [
    [
      `${actionText(verdict)}  ${verdict.reason}`,
      shown && `${(verdict.shown === "fix" ? style.green : style.yellow)("Shown:")} ${shown}`,
      note && `${style.yellow("Note:")} ${note}`,
    ]
      .filter(Boolean)
      .join("\n"),
    table(checkRows(verdict.checks), "  "),
    findingLines(verdict.findings).join("\n"),
    details.length > 0 ? excerpt.join("\n") : "",
    (verdict.proofs ?? [])
      .flatMap(({ id, kept }) => (kept ? `Kept ${id} as ${kept.join(", ")}` : []))
      .join("\n"),
    verdict.cached ? style.dim("Nothing changed since these checks ran. --fresh runs them again.") : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What the user can do about work that is held up, if it is right after all. */
export function nextSteps(verdict: Verdict, item: InboxItem | null): string[] {
  const flags = allowArguments(verdict).map((text) => `--allow ${shellQuote(text)}`);
  const lines = [
    flags.length > 0 && `If you meant this, run again with: ${flags.join(" ")}`,
    item?.status === "open" && `If the work is right: credence inbox approve ${item.id}`,
  ].filter(Boolean);
  return lines.length > 0 ? [lines.join("\n")] : [];
}
