// Fuzzes the chart reader and the conditions. Whatever the text, the answer is a result or a clear error, and quick.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfig } from "../src/platform/config/config.js";
import { isCredenceError } from "../src/platform/errors.js";
import { anchorScript } from "../src/workflow/chart/anchor.js";
import { parseChart } from "../src/workflow/chart/load.js";
import { evaluate, parseExpression } from "../src/workflow/flow/expression.js";
import { fill } from "../src/workflow/flow/template.js";
import { parseTasks } from "../src/workflow/task-list.js";
import { ROOT } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";

const CHARTS = 3000;
const TEXTS = 20_000;
const PIECES = [
  "${",
  "}",
  "$",
  "(",
  ")",
  "!",
  "&&",
  ">",
  "==",
  '"',
  "'",
  " ",
  "\n",
  ": ",
  "- ",
  "[",
  "]",
  "{",
  "*a",
  "&a ",
  "null",
  "0.5",
  "input.",
  "step_0_result",
  "__proto__",
  "constructor",
  "sh ",
  "-e ",
  "a=b ",
  "é",
];

export default function soak() {
  const folder = join(ROOT, "examples/charts");
  const examples = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  const config = parseConfig("");
  const piece = fc.constantFrom(...PIECES);
  let loaded = 0;
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(5000)), fc.nat(12), piece), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(fc.constantFrom(...examples), edits, (example, changes) => {
      const text = changes.reduce(
        (old, [at, cut, put]) => old.slice(0, at % old.length) + put + old.slice((at % old.length) + cut),
        example,
      );
      try {
        parseChart(text, "c.yaml", config);
        loaded++;
      } catch (error) {
        assert.ok(isCredenceError(error) && error.message.startsWith("c.yaml"), error as Error);
      }
    }),
    { numRuns: CHARTS },
  );

  const readAll = (text: string) => {
    fill(text, () => "${again}");
    parseTasks(text);
    anchorScript(text, [folder], (path) => path);
    try {
      evaluate(parseExpression(text), () => "1");
    } catch (error) {
      assert.ok(error instanceof SyntaxError || /not a number/.test(String(error)), error as Error);
    }
  };
  fc.assert(
    fc.property(fc.array(piece), (pieces) => readAll(pieces.join(""))),
    { numRuns: TEXTS },
  );
  // At this length, a pattern that backtracks would take minutes.
  for (const repeated of PIECES) readAll(`x${repeated.repeat(300_000 / repeated.length)}x`);
  return `${CHARTS} damaged charts (${loaded} still valid), ${TEXTS} odd conditions and ${PIECES.length} very long ones`;
}
