import type { Excuse, Finding, Verdict } from "./verdict.js";

/** The faults and doubts that nobody has cleared, faults first. */
export function openFindings({ findings }: Pick<Verdict, "findings">): Finding[] {
  const open = findings.filter((finding) => !finding.clearedBy);
  return (["fault", "doubt"] as const).flatMap((severity) =>
    open.filter((finding) => finding.severity === severity),
  );
}

export function placeOf({ file, line }: Pick<Finding, "file" | "line">): string {
  return file ? `${file}${line ? `:${line}` : ""}` : "";
}

/** A finding on one line, with its place. */
export function describeFinding(finding: Finding): string {
  return [placeOf(finding), finding.message.replace(/\s+/g, " ").trim()].filter(Boolean).join(": ");
}

export function describeExcuse({ source, words }: Excuse): string {
  if (source === "flag") return `allowed by --allow ${words}`;
  return source === "config" ? `allowed by credence.yaml: "${words}"` : `asked for by the task: "${words}"`;
}

const MAX_ALLOWS = 5;

/** The arguments of `--allow` that would excuse the open findings. Many of one kind become the kind alone. */
export function allowArguments(verdict: Pick<Verdict, "findings">): string[] {
  const open = openFindings(verdict).filter(({ allow }) => allow);
  const exact = new Set(open.map(({ allow }) => allow ?? ""));
  return [...(exact.size > MAX_ALLOWS ? new Set(open.map(({ kind }) => kind)) : exact)];
}
