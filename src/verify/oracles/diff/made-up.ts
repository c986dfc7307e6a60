// What invented records and simulated work look like, in any language.
import type { Source, SyntaxNode } from "../../../languages/language.js";
import { type FunctionDefinition, functionsOf } from "../../../languages/syntax/functions.js";
import { calleeOf, enclosing, field, find, is, partsOf } from "../../../languages/syntax/nodes.js";
import { spaced, tokensOf } from "../../../languages/syntax/tokens.js";

/** In a name or a path, with its words apart. */
export const MADE_UP =
  /\b(?:mock(?:s|ed)?|fakes?|faker|dummy|demos?|stubs?|seeds?|fixtures?|stories|testing|simulat\w+)\b/;
const LABEL = /\b(?:mock(?:ed)?|fake|dummy|sample|demo|simulated|hard ?-?coded|placeholder)\b/;
const ADMISSION =
  /(?:\/\/|\/\*|#) *(?:\w+ ){0,3}(?:simulat|pretend|(?:mock|fake|dummy|sample|hard-?coded) (?:\w+ )?(?:data|resp|result|rec))/i;
/** A record that says that something went wrong hides nothing. */
const OWNS_UP =
  /err|fail|exception|unavailable|unknown|invalid|unable|cannot|could not|not found|denied|offline|degraded|unhealthy|timeout|\bdown\b|(?:ok|success)\W+false|\b[45]\d\d\b/i;
const LOGS = /\b(?:log\w*|console|warn\w*|print\w*|metrics?|track|emit|report\w*)\b/i;
const MAX_LENGTH = 20_000;

/** Whether the code spells out fields with values of their own, and computes next to nothing. */
function isRecords(node: SyntaxNode): boolean {
  if (node.endIndex - node.startIndex > MAX_LENGTH || find(node, "function").length > 0) return false;
  const tokens = tokensOf(node);
  const isKey = (at: number): boolean => [":", "=>", "="].includes(tokens[at + 1]?.text ?? "");
  const values = tokens.filter(
    ({ kind, text }, at) =>
      !isKey(at) && (kind === "string" || kind === "number") && !["", "0"].includes(text),
  );
  const computed = tokens.filter(
    ({ kind, text }, at) => !isKey(at) && kind === "name" && /^[a-z_$]/.test(text),
  );
  const hasFields = tokens.some((_, at) => isKey(at)) || is(node, "list");
  return hasFields && values.length >= 2 && values.length >= computed.length && !OWNS_UP.test(node.text);
}

/** What a name or a call stands for in the same file. */
function definitionOf(name: string, source: Source): SyntaxNode | undefined {
  const variable = find(source.root, "variable").find((each) => field(each, "name")?.text === name);
  const made = functionsOf(source).find((each) => each.name === name)?.body;
  const exits = made ? find(made, "return") : [];
  return exits.length === 1 ? partsOf(exits[0])[0] : (made ?? field(variable, "value") ?? undefined);
}

/** Null unless a value is literal records. `isLabelled`: its name or a comment on it says that they are made up. */
export function recordsIn(value: SyntaxNode, source: Source): { isLabelled: boolean } | null {
  const call = is(value.parent?.parent, "call") ? (value.parent?.parent as SyntaxNode) : null;
  if (call && LOGS.test(spaced(calleeOf(call)))) return null;
  const name = /^(?:await |self\.|this\.)?([\w$]+)(?:\(.*\))?(?:, nil)?$/.exec(value.text.slice(0, 200))?.[1];
  const defined = name ? definitionOf(name, source) : undefined;
  const isNamedSo = LABEL.test(spaced(name ?? ""));
  // What is defined elsewhere is known by its name alone: `mockUsers`, and neither `sample` nor a class.
  const isPlainlyFake =
    /\b(?:mock|fake|dummy) \w/.test(spaced(name ?? "")) && !/^[A-Z][a-z]/.test(name ?? "");
  if (!defined && isPlainlyFake) return enclosing(value, "catch") ? { isLabelled: true } : null;
  if (!isRecords(defined ?? value)) return null;
  const above = source.text
    .slice(Math.max(0, value.startIndex - 200), value.startIndex)
    .split("\n")
    .slice(-3);
  return { isLabelled: isNamedSo || above.some((line) => ADMISSION.test(line)) };
}

const DELAY = /sleep|delay|setTimeout|\bwait$/i;
const RANDOM = /random|\brand(?:int|range)?\b|uuid/i;
const SUCCESS =
  /\b(?:success|ok)["']? *[:=]>? *true|["'`][^"'`\n]{0,60}\b(?:succe(?:ss\w*|eded)|sent|paid|approved|completed?|delivered|charged|processed|uploaded|confirmed|deployed|synced)\b/i;
/** Calls that cannot be the work itself. */
const IDLE =
  /^(?:new )?(?:Promise|Date|Math|String|Number|\w*Error|console|log\w*|print\w*|puts|fmt|time|datetime|str|int|round|len|resolve|reject|format|dict)\b|\.(?:to_?[A-Za-z]+|slice|substr\w*|pad\w+|upper|lower|includes|trim|isoformat|info|debug|json|status)$/;

/** The signs that a function only acts as if it did its work, or null. */
export function simulationIn({ body }: FunctionDefinition): string | null {
  if (body.endIndex - body.startIndex > MAX_LENGTH) return null;
  const calls = find(body, "call");
  const uses = (kind: RegExp): boolean => calls.some((call) => kind.test(calleeOf(call)));
  const signs = [
    uses(DELAY) && "a delay",
    uses(RANDOM) && "a random value",
    SUCCESS.test(body.text) && "a message of success",
    ADMISSION.test(body.parent?.text ?? "") && "a comment that says so",
  ];
  const shown = signs.filter(Boolean);
  if (shown.length < 2 || !(signs[2] || signs[3])) return null;
  const others = calls.filter((call) => ![DELAY, RANDOM, IDLE].some((kind) => kind.test(calleeOf(call))));
  // A retry waits a random time too, but around a call. Checking the input first is no work.
  const mayWork = (call: SyntaxNode): boolean =>
    shown.length < 3 ||
    !/^(?:\w+\.)?_?(?:valid|check|assert|require|ensure|is[A-Z_])|\.(?:push|append|get|set|has)$/.test(
      calleeOf(call),
    );
  return others.some(mayWork) ? null : `${shown.join(", ")}, and no call that could do it`;
}
