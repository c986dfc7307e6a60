import type { Finding, Verdict } from "./verdict.js";

/** The faults and doubts that nobody has cleared, faults first. */
export function openFindings({ findings }: Pick<Verdict, "findings">): Finding[] {
  const open = findings.filter((finding) => !finding.clearedBy);
  return (["fault", "doubt"] as const).flatMap((severity) =>
    open.filter((finding) => finding.severity === severity),
  );
}

/** A finding on one line, with its place. */
export function describeFinding({ file, line, message }: Finding): string {
  const place = file ? `${file}${line ? `:${line}` : ""}: ` : "";
  return place + message.replace(/\s+/g, " ").trim();
}
