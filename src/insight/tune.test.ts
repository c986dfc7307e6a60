import { expect, it } from "vitest";
import { simulate, WORLDS } from "../../bench/tune/simulate.js";
import { judged } from "../../test/support/decisions.js";
import { DEFAULT_POLICY } from "../confidence/index.js";
import { effectOn } from "./effect.js";
import { proposePolicy } from "./tune.js";

const many = (count, changes) => Array.from({ length: count }, () => judged(changes));
const propose = (history, maxMiss = 0.05) => proposePolicy(history, { current: DEFAULT_POLICY, maxMiss });
const good = { label: "good", audited: true };

it("asks for exactly the outcomes that it then needs", () => {
  expect(propose([])).toMatchObject({ status: "needs-outcomes", needed: 59, missRate: null });
  expect(propose(many(50, good))).toMatchObject({ status: "needs-outcomes", needed: 9 });
  expect(propose(many(59, good))).toMatchObject({
    status: "proposed",
    basis: "audit",
    proposed: DEFAULT_POLICY,
  });
});

it("raises the threshold above scores that turned out bad", () => {
  const tuning = propose([...many(100, good), ...many(30, { score: 0.75, label: "bad", audited: true })]);

  expect(tuning.proposed).toMatchObject({ retryBelow: 1, accept: 1 });
  expect(tuning.effect).toMatchObject({
    changed: 30,
    current: { misses: 30 },
    proposed: { misses: 0, retry: 30 },
  });
});

it("lowers it as far as held-up work was seen to be good, and not into scores that nobody saw", () => {
  const held = [
    ...many(40, { score: 0.6, action: "escalate", label: "good" }),
    ...many(40, { score: 0.5, action: "retry" }),
  ];

  expect(propose([...many(100, good), ...held]).proposed.retryBelow).toBe(0.6);
});

it("does not let praise outvote spot checks", () => {
  const audits = [...many(70, good), ...many(30, { label: "bad", audited: true })];

  expect(propose([...audits, ...many(2000, { label: "good" })])).toMatchObject({
    status: "unreachable",
    basis: "audit",
  });
});

it("says so when it rests on feedback, and does not give up after one bad outcome", () => {
  expect(propose(many(59, { label: "good" }))).toMatchObject({ status: "proposed", basis: "all-outcomes" });
  expect(propose([...many(3, good), judged({ label: "bad" })]).status).toBe("needs-outcomes");
});

it("never replays failed or hopeless work as accepted or retried", () => {
  const failed = judged({ score: 0, action: "escalate", checks: [{ name: "test", status: "failed" }] });
  const lax = { ...DEFAULT_POLICY, retryBelow: 0 };

  expect(
    effectOn([failed, judged({ score: null, action: "escalate" })], DEFAULT_POLICY, lax).proposed.escalate,
  ).toBe(2);
});

it.each([0, 1, Number.NaN])("refuses a bound of %s", (bound) => {
  expect(() => propose([], bound)).toThrow("above 0 and below 100%");
});

it("keeps its bound on fresh outcomes", () => {
  const { proposed, broken } = simulate(WORLDS[1], 20);

  expect(proposed).toBeGreaterThan(15);
  expect(broken).toBeLessThanOrEqual(1);
});
