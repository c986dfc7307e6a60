import { expect, it } from "vitest";
import { aFinding, aVerdict } from "../../../test/support/verdicts.js";
import { FORMATS } from "./index.js";

const NASTY = "a | b <img src=x> [c](https://d) @all 100%\n::error::forged\n```\n\u001b[2J";
const verdict = aVerdict({
  findings: [aFinding({ file: "src/a, é:1.js", message: NASTY })],
  feedback: NASTY,
  reason: NASTY,
});

it("keeps an agent's text as text in Markdown", () => {
  const [outside, block] = FORMATS.markdown(verdict).split("````text");

  expect(outside).toContain("| npm test | failed | 1 failed |");
  expect(outside).not.toMatch(/(?<!\\)(?:<img|\[c|`|:\/\/)|@all/);
  expect(block).toContain("```\n````\n");
});

it("gives GitHub one annotation for the decision and one for each finding", () => {
  const lines = FORMATS.github(verdict).trimEnd().split("\n");

  expect(lines).toHaveLength(2);
  expect(lines[1]).toMatch(
    /^::error file=src\/a%2C é%3A1.js,line=5,title=test-failed::a \| b.*100%25%0A::error::forged/,
  );
});

it("gives SARIF a place for every result, and a result for all work that is not accepted", () => {
  const results = (given = verdict) => JSON.parse(FORMATS.sarif(given)).runs[0].results;
  const place = (uri: string, startLine: number) => [
    { physicalLocation: { artifactLocation: { uri }, region: { startLine } } },
  ];

  expect(results()).toMatchObject([
    { ruleId: "test-failed", level: "error", locations: place("src/a%2C%20%C3%A9%3A1.js", 5) },
  ]);
  expect(results(aVerdict({ action: "escalate", findings: [] }))).toMatchObject([
    { ruleId: "not-verified", locations: place("add.js", 1) },
  ]);
  expect(results(aVerdict({ action: "accept", findings: [] }))).toEqual([]);
  const settled = [
    aFinding({ clearedBy: "a person" }),
    aFinding({ severity: "info", excusedBy: { source: "flag", words: "x" } }),
  ];
  expect(results(aVerdict({ action: "accept", findings: settled }))).toEqual([]);
});

it("says in Markdown how to allow a finding", () => {
  const findings = [aFinding({ kind: "test-skipped", allow: "test-skipped:a b.js" })];
  expect(FORMATS.markdown(aVerdict({ findings }))).toContain("--allow 'test-skipped:a b.js'");
});
