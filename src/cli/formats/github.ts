import { shownAndNote } from "../../records/shown.js";
import type { Severity, Verdict } from "../../records/verdict.js";
import { render } from "../style.js";
import { HEADLINES } from "./markdown.js";

const LEVELS: Readonly<Record<Severity | Verdict["action"], string>> = {
  fault: "error",
  doubt: "warning",
  info: "notice",
  retry: "error",
  escalate: "warning",
  accept: "notice",
};

function escapeData(text: string): string {
  return render(text, false).replace(/[%\n]/g, encodeURIComponent);
}

function annotation(
  level: string,
  properties: Record<string, string | number | null>,
  message: string,
): string {
  const given = Object.entries(properties).filter(([, value]) => value !== null);
  const list = given.map(
    ([name, value]) => `${name}=${escapeData(String(value)).replace(/[:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${list.join(",")}::${escapeData(message)}\n`;
}

/** Workflow commands, which GitHub Actions shows on the lines that they name. */
export function toGithub(verdict: Verdict): string {
  const summary = [verdict.reason, ...shownAndNote(verdict), verdict.feedback].filter(Boolean).join("\n");
  // GitHub shows only the first few annotations of each level, so the decision goes first.
  return [
    annotation(LEVELS[verdict.action], { title: `Credence - ${HEADLINES[verdict.action]}` }, summary),
    ...verdict.findings.map(({ severity, clearedBy, file, line, kind, message }) =>
      annotation(LEVELS[clearedBy ? "info" : severity], { file, line, title: kind }, message),
    ),
  ].join("");
}
