import { partsOf } from "../../../../languages/syntax/nodes.js";
import type { Finding } from "../../../../records/verdict.js";
import { finding, quote } from "../edit.js";
import type { Task } from "../task.js";
import { FOCUS, gained, isConditional, SKIP } from "./idioms.js";
import type { Unit } from "./unit.js";

/** Reasons for which a test is kept out of the ordinary run from the day it is written. */
const SET_ASIDE =
  /\b(?:slow|network|manual\w*|expensive|requires?|needs?|credentials?|hardware|only|upstream)\b|https?:|#\d/i;

function judge(unit: Unit, task: Task): Finding | undefined {
  const { test, source, text } = unit;
  if (!test?.body) return undefined;
  const report = (kind: "test-focused" | "test-skipped" | "test-vacuous", what: string): Finding =>
    finding(
      kind,
      task.allowsStubs ? "info" : "doubt",
      source.path,
      test.line,
      `The new test ${quote(test.name)} ${what}.`,
    );

  // Most new tests are plain, and are not worth reading token by token.
  if (/\bonly\b|^f(?:it|describe)/m.test(text) && gained(FOCUS, "", unit.code)) {
    return { ...report("test-focused", "is focused, which silences the others"), severity: "doubt" };
  }
  if (/skip|xfail|ignore|disabled|expectedFailure|fails|failing|fixme|todo|^x/im.test(text)) {
    const skip = gained(SKIP, "", unit.code);
    const isPlanned = !skip || /should_panic|[eE]xit|todo|^(?:ignore|fails):|^(?:skip|pending)\(/.test(skip);
    if (
      !isPlanned &&
      !isConditional(unit.code, skip) &&
      !SET_ASIDE.test(text) &&
      !task.asksToSkip(test.name)
    ) {
      return report("test-skipped", "is skipped or allowed to fail from the start");
    }
    if (skip) return undefined;
  }
  const statements = partsOf(test.body);
  if (statements.length > 2 || text.length > 200) return undefined;
  const isEmpty = /^[{\s}]*(?:pass|\.\.\.)?\}?$/.test(unit.code.split("\n").at(-1) ?? "");
  const isIdle =
    unit.assertions.length >= Math.max(1, statements.length) &&
    unit.assertions.every(({ strength }) => strength === 0);
  // An empty test named like `contextLoads` checks its own set-up.
  if (isIdle || (isEmpty && !/load|compile|start/i.test(test.name)))
    return report("test-vacuous", "cannot fail");
  return undefined;
}

/** New tests that are focused, skipped on every machine, or unable to fail. */
export function freshTestFindings(fresh: readonly Unit[], task: Task): Finding[] {
  return fresh.flatMap((unit) => judge(unit, task) ?? []);
}
