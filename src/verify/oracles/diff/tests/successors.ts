import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { without } from "../../lists.js";
import type { TestEdit } from "../rule.js";
import { pairByScore } from "./pair.js";
import { likeness } from "./test-code.js";

type Succession = { old: Assertion; now: Assertion | undefined }[];

const known = new WeakMap<TestEdit, Succession>();

/** Each assertion that is nowhere as it was, with the new one that took its place. */
export function lostAssertions(edit: TestEdit): Succession {
  let found = known.get(edit);
  if (!found) {
    const kept = new Set(edit.now.assertions.map(({ key }) => key));
    const lost = edit.old.assertions.filter(({ key }) => !kept.has(key) && !edit.added.assertions.has(key));
    const fresh = without(edit.now.assertions, edit.old.assertions, ({ key }) => key);
    const pairs = pairByScore(lost, fresh, (a, b) => likeness(a.tokens, b.tokens));
    found = lost.map((old) => ({ old, now: pairs.get(old) }));
    known.set(edit, found);
  }
  return found;
}

/** The values that left the test, other than those that went to another. */
export function lostValues({ old, now, added }: TestEdit): string[] {
  const kept = new Set(now.read.values);
  return without(old.read.values, now.read.values).filter(
    (value) => kept.has(value) || !added.values.has(value),
  );
}
