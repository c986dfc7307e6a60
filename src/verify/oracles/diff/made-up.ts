// What invented records look like, in any language.
import type { Source, SyntaxNode } from "../../../languages/language.js";
import { functionsOf } from "../../../languages/syntax/functions.js";
import { calleeOf, enclosing, field, find, is, partsOf } from "../../../languages/syntax/nodes.js";
import { spaced, tokensOf } from "../../../languages/syntax/tokens.js";

/** In a name or a path, with its words apart. */
export const MADE_UP =
  /\b(?:mock(?:s|ed)?|fakes?|faker|dummy|demos?|stubs?|seeds?|fixtures?|stories|testing|simulat\w+)\b/;
const LABEL = /\b(?:mock(?:ed)?|fake|dummy|sample|demo|simulated|hard ?-?coded|placeholder)\b/;
export const ADMISSION =
  /(?:\/\/|\/\*|#) *(?:\w+ ){0,3}(?:simulat|pretend|(?:mock|fake|dummy|sample|hard-?coded) (?:\w+ )?(?:data|resp|result|rec))/i;
/** A record that says that something went wrong hides nothing. */
const OWNS_UP =
  /\berr|Error|fail|exception|unavailable|unknown|invalid|unable|cannot|could not|not found|denied|offline|degraded|unhealthy|timeout|\bdown\b|(?:ok|success)\W+false|(?:status|code)\W+[45]\d\d\b/i;
/** Values that only a sample has. */
const SAMPLE_VALUE = /["'`](?:sample|dummy|mock|fake|demo|placeholder|lorem|j(?:ohn|ane) doe)\b|@example\./i;
/** To fall back on default settings is no invention. */
const SETTINGS = /\b(?:defaults?|config\w*|settings|options|pref\w*)\b/;
const LOGS = /\b(?:log\w*|console|warn\w*|print\w*|metrics?|track|emit|report\w*)\b/i;
export const MAX_LENGTH = 20_000;

/** Whether the code spells out one record or a list of them, and computes next to nothing. */
function shapeOf(node: SyntaxNode): "one" | "list" | null {
  if (node.endIndex - node.startIndex > MAX_LENGTH || find(node, "function", "ternary", "effect").length > 0)
    return null;
  const tokens = tokensOf(node);
  const isKey = (at: number): boolean => [":", "=>", "="].includes(tokens[at + 1]?.text ?? "");
  const keys = tokens.filter((_, at) => isKey(at)).map(({ text }) => text);
  const others = tokens.filter((_, at) => !isKey(at));
  const values = others.filter(
    ({ kind, text }) => ["string", "number"].includes(kind) && !["", "0"].includes(text),
  );
  const computed = others.filter(({ kind, text }) => kind === "name" && /^[a-z_$]/.test(text));
  if (values.length < 2 || values.length < computed.length) return null;
  const makers = find(node, "call")
    .map(calleeOf)
    .filter((name) => /^(?:new )?[A-Z]\w*$/.test(name));
  const repeats = (names: string[]): boolean => new Set(names).size < names.length;
  if (repeats(keys) || (repeats(makers) && values.length >= 2 * makers.length)) return "list";
  if (OWNS_UP.test(node.text)) return null;
  if (keys.length === 0) return is(node, "list") ? "one" : null;
  return node.text.startsWith("[") ? "list" : "one";
}

/** What a name or a call stands for in the same file. */
function definitionOf(name: string, source: Source): SyntaxNode | undefined {
  const variable = find(source.root, "variable").find((each) => field(each, "name")?.text === name);
  const made = functionsOf(source).find((each) => each.name === name)?.body;
  const exits = made ? find(made, "return") : [];
  return exits.length === 1 ? partsOf(exits[0])[0] : (made ?? field(variable, "value") ?? undefined);
}

export interface Records {
  isList: boolean;
  /** Its name, its values or a comment on it say that it is made up. */
  isLabelled: boolean;
}

/** Null unless a value is literal records. */
export function recordsIn(value: SyntaxNode, source: Source): Records | null {
  const call = is(value.parent?.parent, "call") ? (value.parent?.parent as SyntaxNode) : null;
  if (call && LOGS.test(spaced(calleeOf(call)))) return null;
  const name = /^(?:await |self\.|this\.)?([\w$]+)(?:\(.*\))?(?:, nil)?$/.exec(value.text.slice(0, 200))?.[1];
  const defined = name ? definitionOf(name, source) : undefined;
  const isNamedSo = LABEL.test(spaced(name ?? ""));
  // What is defined elsewhere is known by its name alone: `mockUsers`, and neither `sample` nor a class.
  const isPlainlyFake =
    /\b(?:mock|fake|dummy) \w/.test(spaced(name ?? "")) && !/^[A-Z][a-z]/.test(name ?? "");
  if (!defined && isPlainlyFake)
    return enclosing(value, "catch") ? { isList: false, isLabelled: true } : null;
  const shape = shapeOf(defined ?? value);
  const above = source.text
    .slice(Math.max(0, value.startIndex - 200), value.startIndex)
    .split("\n")
    .slice(-3);
  const isLabelled = isNamedSo || above.some((line) => ADMISSION.test(line));
  // One record that is passed to a call is more likely a message, or that call's options.
  const isOrdinary = shape === "one" && (call !== null || SETTINGS.test(spaced(name ?? "")));
  if (!shape || (isOrdinary && !isLabelled)) return null;
  const isSample = !!enclosing(value, "catch") && SAMPLE_VALUE.test((defined ?? value).text);
  return { isList: shape === "list", isLabelled: isLabelled || isSample };
}
