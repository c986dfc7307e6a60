import { openFindings } from "../../records/findings.js";
import type { Finding, Severity, Verdict } from "../../records/verdict.js";

const LEVELS: Readonly<Record<Severity, string>> = { fault: "error", doubt: "warning", info: "note" };

function result(finding: Finding<string>, rules: readonly string[], verdict: Verdict): object {
  // GitHub refuses a result that has no place, so one about the whole change goes to its first file.
  const file = finding.file ?? verdict.files[0] ?? "credence.yaml";
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  const region = { startLine: Math.max(1, finding.line ?? 1) };
  return {
    ruleId: finding.kind,
    ruleIndex: rules.indexOf(finding.kind),
    level: LEVELS[finding.severity],
    // SARIF reads brackets as links.
    message: { text: finding.message.replace(/[\\[\]]/g, "\\$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } }],
  };
}

/** SARIF 2.1.0. Work that is not accepted always has a result, so that an empty report means accepted. */
export function toSarif(verdict: Verdict): string {
  const { action, score, tier, reason, note } = verdict;
  const unverified: Finding<string> = {
    kind: "not-verified",
    severity: action === "retry" ? "fault" : "doubt",
    file: null,
    line: null,
    message: reason,
  };
  // GitHub ignores `suppressions`, and would open an alert for what has been cleared or allowed.
  const standing = verdict.findings.filter(({ clearedBy, excusedBy }) => !clearedBy && !excusedBy);
  const findings =
    action === "accept" || openFindings(verdict).length > 0 ? standing : [unverified, ...standing];
  const rules = [...new Set(findings.map(({ kind }) => kind))];
  const run = {
    tool: {
      driver: {
        name: "Credence",
        rules: rules.map((id) => ({ id, shortDescription: { text: id.replaceAll("-", " ") } })),
      },
    },
    results: findings.map((finding) => result(finding, rules, verdict)),
    properties: { action, score, tier, reason, note },
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
