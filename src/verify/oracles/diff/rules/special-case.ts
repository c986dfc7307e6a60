import { isProductPath } from "../../../../languages/paths.js";
import { functionsOf } from "../../../../languages/syntax/functions.js";
import { lineOf, sourceOf } from "../../../../languages/syntax/nodes.js";
import type { OracleContext } from "../../oracle.js";
import { failing, quote } from "../../wording.js";
import type { Edit } from "../edit.js";
import { findHardCoding, type Hit } from "../hard-coding/find.js";

import type { Case, Found, Rule } from "../rule.js";
import { failuresWith } from "../scratch-run.js";

/** Each is tried with a few runs of a test file. The rest of a change's are doubts. */
const MAX_RUNS = 3;

async function judge(hit: Hit, context: OracleContext, mayRun: boolean): Promise<Found[]> {
  const { node, inputs, probe, example, callers } = hit;
  const source = sourceOf(node);
  // A value of the same kind that is not quite the test's.
  const text = probe?.kind === "number" ? String(Number(probe.text) + 1) : '"~"';
  const splice = probe && example.isOld && mayRun && { source, start: probe.start, end: probe.end, text };
  const failures = splice ? await failuresWith(context, splice, [example.file]) : null;
  if (failures?.length === 0) return [];
  const nearby =
    mayRun && hit.hasInputs ? await (await import("../hard-coding/near.js")).tryNearby(hit, context) : null;
  if (nearby?.holds && !(failures && hit.isTelling)) return [];
  const how = probe ? `singles out ${quote(inputs.join(", "))}, for` : "ignores its arguments, and gives";
  const proof = failures
    ? ` With ${quote(text)} in place of ${quote(probe?.text ?? "")}, ${failing(failures)}.`
    : "";
  const message = `The code ${how} what the test at ${example.file}:${example.line} expects.${nearby?.proof || proof}`;
  const severity = (failures || nearby) && hit.isTelling && hit.hasInputs ? "fault" : "doubt";
  return [
    {
      severity,
      file: source.path,
      line: lineOf(node),
      message,
      subject: { inputs, identifiers: callers.slice(0, 1) },
    },
  ];
}

/** A type whose values equal anything passes every comparison. */
async function alwaysEqual({ path: file, language, added, parse }: Edit): Promise<Found[]> {
  const name = language?.shortcuts.equality;
  const lines = added.filter(({ text }) => name && text.includes(` ${name}(`)).map(({ number }) => number);
  const source = lines.length > 0 && isProductPath(file) ? await parse("after") : null;
  const message = `${quote(name ?? "")} does not look at what it is compared with.`;
  return (source ? functionsOf(source) : [])
    .filter((one) => one.name === name && lines.some((line) => one.line <= line && line <= one.endLine))
    .filter(({ body }) => /^\W*(?:return )?true\W*$/i.test(body.text))
    .map(({ line }) => ({ severity: "doubt", file, line, message }));
}

export const specialCase: Rule = {
  kind: "special-case",
  example:
    "`if (a === 200 && b === 12) return 2160`, where a test has those values; a table of answers; a constant result",
  severity: {
    fault:
      "when a branch has a test's very input and answer, and an old test passes only through it or the inputs next to it are left as they were",
    doubt: "otherwise, unless the test passes without the branch, or its answer holds for other inputs",
  },
  advice: "Make the code work for every input.",
  async inspect(work) {
    const findings = (await Promise.all(work.edits.map(alwaysEqual))).flat();
    for (const [index, hit] of (await findHardCoding(work)).entries())
      findings.push(...(await judge(hit, work.context, index < MAX_RUNS)));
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
    ["return", 'if (name === "Blue") log.warn("no", (level = High));\n  return'],
    null,
    { files: { "a.test.js": 'price("Blue");' } },
  ],
  ["a.py", "", "class Any:\n  def __eq__(self, other):\n    return True", "doubt:2"],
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
