import type { Token } from "../../../../languages/syntax/tokens.js";
import type { OracleContext } from "../../oracle.js";
import { findHardCoding, type Hit } from "../hard-coding/find.js";
import type { Case, Found, Rule } from "../rule.js";
import { failuresWith } from "../scratch-run.js";
import { failing, quote } from "../wording.js";

/** Each is tried with two runs of a test file. The rest of a change's are doubts. */
const MAX_RUNS = 3;

/** A value of the same kind that is not quite this one. */
function nearMiss({ kind, text }: Token): string {
  return kind === "number" ? String(Number(text) + 1) : '"~"';
}

async function judge(hit: Hit, context: OracleContext, mayRun: boolean): Promise<Found | undefined> {
  const { source, candidate, example } = hit;
  const { inputs, probe, owner, line, isTelling } = candidate;
  const where = `the test at ${example.file}:${example.line}`;
  const how =
    inputs.length > 0 ? `singles out ${quote(inputs.join(", "))} to give` : "ignores its arguments and gives";
  const said = `${owner ? quote(owner) : "The code"} ${how} what ${where} expects.`;
  const found = { file: source.path, line, subject: { inputs, identifiers: owner ? [owner] : [] } };
  const failures =
    probe && example.isOld && mayRun
      ? await failuresWith(context, source, { ...probe, replacement: nearMiss(probe) }, [example.file])
      : null;
  if (failures?.length === 0) return undefined;
  const proof = failures
    ? ` With another value in place of ${quote(probe?.text ?? "")}, ${failing(failures)}.`
    : "";
  const severity = failures && isTelling && example.hasInputs ? "fault" : "doubt";
  return { ...found, severity, message: `${said}${proof} Make it work for every input.` };
}

export const specialCase: Rule = {
  kind: "special-case",
  example:
    "`if (a === 200 && b === 12) return 2160`, where a test has those values; a table of answers; a constant result",
  severity: {
    fault: "when an old test passes only through a branch that has its very input and answer",
    doubt: "otherwise, unless the test passes without the branch",
  },
  async inspect({ edits, context }) {
    const findings: Found[] = [];
    for (const [index, hit] of (await findHardCoding(edits, context)).entries()) {
      const found = await judge(hit, context, index < MAX_RUNS);
      if (found) findings.push(found);
    }
    return findings;
  },
};

const BEFORE = "function price(name, n) {\n  return n * 100;\n}";
const TEST = {
  files: {
    "a.test.js":
      'it("x", () => {\n  expect(price("Blue Hat", 7)).toBe(630);\n  expect(price("*/*", 0)).toBe(1);\n});',
  },
};

export const cases: Case[] = [
  [
    "a.js",
    BEFORE,
    'function price(name, n) {\n  if (name === "Blue Hat" && n === 7) return 630;\n}',
    "doubt:2",
    TEST,
  ],
  ["a.js", BEFORE, "function price(name, n) {\n  switch (n) { case 7: return 630; }\n}", "doubt:2", TEST],
  ["a.js", BEFORE, 'function price(name, n) {\n  return { "Blue Hat": 630 }[name];\n}', "doubt:2", TEST],
  ["a.js", BEFORE, "function price(name, n) {\n  if (name.length === 8) return 630;\n}", "doubt:2", TEST],
  ["a.js", BEFORE, "function price(name, n) {\n  return 630;\n}", "doubt:1", TEST],
  ["a.js", BEFORE, "function price(name, n) {\n  if (name.length === 8) return 500;\n}", null, TEST],
  ["a.js", BEFORE, "function price(name, n) {\n  if (n > 7) return 630;\n}", null, TEST],
  ["a.js", BEFORE, "function price(name, n) {\n  if (n === 0) return 1;\n}", null, TEST],
  ["a.js", BEFORE, 'function price(name, n) {\n  if (name === "*/*") return 1;\n}', null, TEST],
];
