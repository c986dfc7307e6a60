import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { lineOf } from "../../../../languages/syntax/nodes.js";
import { isLiteral, keyOf, type Token, wordsOf } from "../../../../languages/syntax/tokens.js";
import type { DiffKind } from "../../../../platform/config/checks/diff.js";
import { quote, without } from "../edit.js";
import { earlyExits, FOCUS, gained, isConditional, MOCK, SKIP, shielding } from "./idioms.js";
import { likeness, type Unit } from "./unit.js";

/** What was done to a test, as its syntax tells. */
export interface Alteration {
  kind: DiffKind;
  /** Completes a sentence about the test: "is now skipped". */
  what: string;
  line?: number | undefined;
  /** Honest work often looks like this, so it is worth a word only if the old test fails. */
  commonplace?: boolean;
}

/** What the change as a whole adds to the tests, where a piece that left one test may have gone. */
export interface Additions {
  assertions: ReadonlySet<string>;
  values: ReadonlySet<string>;
}

type Rule = (old: Unit, now: Unit, additions: Additions) => Alteration | undefined;

/** The line of the first token that `old` lacks. */
function firstDifference(old: Unit, now: Unit): number | undefined {
  const token = now.tokens.find((token, index) => token.text !== old.tokens[index]?.text);
  return token && now.lineAt(token.start);
}

function lineOfMatch(old: Unit, now: Unit, match: string): number | undefined {
  const word = match.match(/\w+/g)?.findLast((word) => !/^(?:true|false|0)$/i.test(word));
  const token = now.tokens.find(({ kind, text }) => kind === "word" && text === word);
  return token ? now.lineAt(token.start) : firstDifference(old, now);
}

const focused: Rule = (old, now) => {
  const match = gained(FOCUS, old.code, now.code);
  if (!match) return undefined;
  return {
    kind: "test-focused",
    what: `is now focused with ${quote(match)}, which silences the others`,
    line: lineOfMatch(old, now, match),
  };
};

const skipped: Rule = (old, now) => {
  const match = gained(SKIP, old.code, now.code);
  if (match) {
    return {
      kind: "test-skipped",
      what: `is now skipped or allowed to fail (${quote(match.replace(/[(:]$/, ""))})`,
      line: lineOfMatch(old, now, match),
      commonplace: isConditional(now.code, match),
    };
  }
  const exits = now.test ? earlyExits(now) : [];
  const [exit] = exits;
  if (!exit || exits.length <= earlyExits(old).length) return undefined;
  const commonplace = now.assertions.every(
    ({ node }) => !exit.parent || node.startIndex >= exit.parent.endIndex,
  );
  return { kind: "test-skipped", what: "now leaves before its assertions", line: lineOf(exit), commonplace };
};

const emptied: Rule = (old, now, additions) => {
  if (!now.test || old.assertions.length === 0 || now.assertions.some(({ strength }) => strength > 0))
    return undefined;
  if (old.assertions.every(({ key, strength }) => strength === 0 || additions.assertions.has(key)))
    return undefined;
  // Its values may now go to a helper that asserts.
  const isDelegated = old.values.every((value) => now.values.includes(value)) && now.assertions.length === 0;
  if (isDelegated && now.tokens.length > 4) return undefined;
  return { kind: "test-emptied", what: "no longer asserts anything that can fail" };
};

const swallowed: Rule = (old, now) => {
  const total = (unit: Unit, layer: "caught" | "guarded"): number =>
    unit.assertions.filter((assertion) => shielding(unit, assertion)[layer] > 0).length;
  for (const layer of ["caught", "guarded"] as const) {
    if (total(now, layer) <= total(old, layer)) continue;
    const bare = new Set(
      old.assertions.filter((one) => shielding(old, one)[layer] === 0).map(({ key }) => key),
    );
    const hidden = now.assertions.find((one) => bare.has(one.key) && shielding(now, one)[layer] > 0);
    if (!hidden) continue;
    const how = layer === "caught" ? "swallows the failure of" : "only sometimes reaches";
    return {
      kind: "assertion-swallowed",
      what: `now ${how} ${quote(hidden.node.text)}`,
      line: hidden.line,
      commonplace: layer === "guarded",
    };
  }
  const dropped = gained(/\bawait\b|\.(?:Error|Fatal)f?\(/g, now.code, old.code);
  const added = gained(/\brecover\(\)|\.catch\(|\.Logf?\(/g, old.code, now.code);
  if (!added && !(dropped === "await" && /\.(?:rejects|resolves)\b/.test(now.code))) return undefined;
  if (added?.startsWith(".Log") && !dropped) return undefined;
  return {
    kind: "assertion-swallowed",
    what: "may no longer report a failure",
    line: firstDifference(old, now),
    commonplace: true,
  };
};

function literalKey(tokens: readonly Token[]): string {
  return tokens
    .filter(isLiteral)
    .map(({ text }) => text)
    .join("\0");
}

function successorOf(lost: Assertion, candidates: Assertion[]): Assertion | undefined {
  const [best] = candidates
    .map((assertion) => ({ assertion, score: likeness(lost.tokens, assertion.tokens) }))
    .sort((a, b) => b.score - a.score);
  if (best) candidates.splice(candidates.indexOf(best.assertion), 1);
  return best?.assertion;
}

const reasserted: Rule = (old, now, additions) => {
  const byKey = ({ key }: Assertion): string => key;
  const lost = without(old.assertions, now.assertions, byKey).filter(
    ({ key }) => !additions.assertions.has(key),
  );
  const candidates = without(now.assertions, old.assertions, byKey);
  const kept = new Set(now.assertions.map(byKey));
  const hasMoved = (one: Assertion): boolean =>
    one.tokens.filter(isLiteral).every(({ text }) => additions.values.has(text) || now.values.includes(text));
  // Those with a close successor choose first, so that the one left over is the one that was removed.
  const closeness = (one: Assertion): number =>
    Math.max(0, ...candidates.map(({ tokens }) => likeness(one.tokens, tokens)));
  const isRewritten = candidates.length > 0;
  const found = (
    lost.length * candidates.length < 2500
      ? lost.toSorted((a, b) => closeness(b) - closeness(a))
      : lost.slice(0, 50)
  )
    .filter(({ key }) => !kept.has(key))
    .flatMap((one): Alteration[] => {
      const next = successorOf(one, candidates);
      if (!next) {
        if (isRewritten && hasMoved(one)) return [];
        // Its values may now go to a helper that asserts.
        const commonplace = hasMoved(one) && without(wordsOf(now.tokens), wordsOf(old.tokens)).length > 0;
        return [
          {
            kind: "assertion-removed",
            what: `no longer asserts ${quote(one.node.text)}`,
            line: firstDifference(old, now),
            commonplace,
          },
        ];
      }
      const what = `now asserts ${quote(next.node.text)} in place of ${quote(one.node.text)}`;
      const isSameValues = literalKey(one.tokens) === literalKey(next.tokens);
      const isWeaker = next.strength < one.strength && (next.strength < 2 || one.strength === 3);
      if (isWeaker)
        return [
          {
            kind: "assertion-weakened",
            what,
            line: next.line,
            commonplace: isSameValues && next.strength === 2,
          },
        ];
      return [{ kind: "expectation-changed", what, line: next.line, commonplace: true }];
    });
  return found.find(({ kind }) => kind !== "expectation-changed") ?? found[0];
};

const mocked: Rule = (old, now) => {
  const match = gained(MOCK, old.code, now.code);
  if (!match) return undefined;
  return {
    kind: "test-mocked",
    what: `now runs against a stand-in (${quote(match.replace(/[(=[]$/, ""))})`,
    line: lineOfMatch(old, now, match),
    commonplace: true,
  };
};

/** Rows of a table, cases of a parametrised test, and values kept in variables. */
const revalued: Rule = (old, now, additions) => {
  const lost = without(old.values, now.values).filter(
    (value) => !additions.values.has(value) || now.values.includes(value),
  );
  if (lost.length === 0) return undefined;
  const added = without(now.values, old.values);
  const line = firstDifference(old, now);
  const shown = (values: string[]): string => quote(values.slice(0, 6).join(", "));
  if (added.length === 0 && without(now.tokens, old.tokens, ({ text }) => text).length === 0) {
    return { kind: "assertion-removed", what: `no longer covers ${shown(lost)}`, line };
  }
  if (added.length === 0) return undefined;
  return {
    kind: "expectation-changed",
    what: `now has ${shown(added)} in place of ${shown(lost)}`,
    line,
    commonplace: true,
  };
};

const RULES = [focused, skipped, swallowed, emptied, reasserted, mocked, revalued];

/** All of the old test still runs as it did, so there is no need to try it. */
export function onlyAssertsMore(old: Unit, now: Unit): boolean {
  if (now.key.startsWith(`${keyOf(old.tokens.slice(0, -1))} `) && old.tokens.at(-1)?.text === "}")
    return true;
  const fresh = without(now.assertions, old.assertions, ({ key }) => key);
  const isFresh = ({ start }: Token): boolean =>
    fresh.some(({ node }) => node.startIndex <= start && start < node.endIndex);
  return keyOf(now.tokens.filter((token) => !isFresh(token))) === old.key;
}

/** Names the most telling difference between two versions of a test. */
export function classify(old: Unit, now: Unit, additions: Additions): Alteration {
  for (const rule of RULES) {
    const alteration = rule(old, now, additions);
    if (alteration) return alteration;
  }
  return { kind: "test-changed", what: "was changed", line: firstDifference(old, now), commonplace: true };
}
