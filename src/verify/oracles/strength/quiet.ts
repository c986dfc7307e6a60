// Code that nobody should be asked to test: it is not mutated, and a change to it is no change.
import { field, isComment, marksOf, partsOf } from "../../../languages/syntax/nodes.js";
import type { SyntaxNode } from "../../../languages/syntax/parse.js";
import { STRING_TYPES } from "../../../languages/syntax/tokens.js";
import {
  bare,
  CASE,
  CATCH,
  calleeOf,
  enclosing,
  IF,
  isFunction,
  LOOP,
  statementsOf,
  THROW,
} from "./shapes.js";

const DECLARATIONS =
  /^(?:type|type_(?:annotation|arguments|parameters|alias_declaration|alias_statement|declaration|item|predicate_annotation)|(?:interface|ambient|import|package|use)_declaration|(?:import|import_from|future_import|assert|pass|empty|global|nonlocal|defer)_statement|(?:struct|enum|attribute|inner_attribute)_item|package_clause|export_clause|decorator|modifiers|(?:accessibility|visibility)_modifier|throws|explicit_constructor_invocation|macro_definition|ellipsis)$/;
const LEVELS =
  "log|trace|debug|info|notice|warn|warning|error|exception|critical|fine|finer|finest|severe|print|event";
const LOGGING = new RegExp(
  [
    String.raw`(?:^|[._#])(?:console|s?log|logger|logging|logrus|klog|glog|zap|tracing|warnings|getLogger\(.*\))(?:\(\))?(?:\.|::)(?:.*\.)?(?:${LEVELS}|msg|time|timeEnd)(?:f|ln|w|context)?$`,
    `(?:^|[.#_])(?:log|logf|debug|trace|dbg|log_?(?:${LEVELS}))$`,
    String.raw`^(?:info|warn|error|e?print(?:ln)?|fmt\.Print\w*|System\.(?:out|err)\.print\w*|(?:sys|process)\.stderr\.write)$`,
    "printStackTrace$|^debug_assert|^unreachable$|^assert_?never$",
  ].join("|"),
  "i",
);
const LOG_HELPER = /(?:^|[._])(?:log(?:[A-Z]|_[a-z])(?!(?:n|ut|ff)$)\w*|(?:debug|trace)_?[Ll]og)$/;
/** Statements that only name things: exports, an error's name, a logger that is kept. */
const NAMING = /^(?:module\.exports = \{[\w\s,:$]*\}$|__all__\b|this\.name = ["']|[\w.#]*[Ll]ogger = )/;
const LOGGER_SET_UP = /getLogger|createLogger|basicConfig|^debuglog$|^s?log\.(?:New|Default)$/;
/** Its effect shows only under load, or when something else has gone wrong. */
const HOUSEKEEPING =
  /(?:^|[.:])(?:close|flush|r?(?:un)?lock|release|dispose|unref|sleep|clear(?:Timeout|Interval)|grow|reserve|shrink_to_fit|drop|freeze|captureStackTrace|setPrototypeOf|requireNonNull)$/i;
const MAKES_ERROR =
  /(?:Error|Exception|Errorf|^errors\.(?:New|Wrapf?)|^panic|^anyhow|^bail|\.expect|\.context)$/;
const NOT_UNDER_TEST =
  /__name__\s*==|TYPE_CHECKING|require\.main\s*===?\s*module|import\.meta\.(?:main|vitest)|import\.meta\.url.*argv|argv.*import\.meta\.url/;
const CANNOT_HAPPEN =
  /unreachable|impossible|(?:can(?:no|')t|never|should not) happen|: never\b|satisfies never|assert_?never|AssertionError/i;
const WRAPS_CHECKED = /^throw new (?:Runtime|IllegalState|UncheckedIO)Exception\(/;
const GO_SYSTEM_CALL =
  /\b(?:os|io|ioutil|bufio|http|net|sql|exec|rand|filepath)\.|\.(?:Err|Write\w*|Flush|Close|Marshal\w*|Encode|Fprint\w*|Scan|Exec\w*|Query\w*)\(/;

const allQuiet = (body: SyntaxNode | null): boolean => statementsOf(body).every(isQuiet);

/** Go's `if err != nil { return err }`, where a test can hardly make the call fail or an exception would pass unseen. */
function passesOnSystemError(node: SyntaxNode): boolean {
  if (field(node, "condition")?.text !== "err != nil" || field(node, "alternative")) return false;
  const origin = field(node, "initializer") ?? node.previousNamedSibling;
  const [call, body] = [origin?.text ?? "", field(node, "consequence")?.text ?? ""];
  if (GO_SYSTEM_CALL.test(call)) return /\breturn\b.*\berr\b/.test(body);
  return /^\{\s*return\b[^(\n]*\berr\s*\}$/.test(body) && !/strconv\.|parse|unmarshal/i.test(call);
}

function isQuietIf(node: SyntaxNode): boolean {
  const others = node.childrenForFieldName("alternative");
  if (NOT_UNDER_TEST.test(field(node, "condition")?.text ?? "") || passesOnSystemError(node)) return true;
  const consequence = field(node, "consequence");
  return (allQuiet(consequence) || isImpossible(consequence)) && others.every(allQuiet);
}

function isImpossible(body: SyntaxNode | null): boolean {
  const statements = statementsOf(body);
  const last = statements.at(-1);
  if (!last || statements.length > 2) return false;
  const stops = THROW.test(last.type) || /^(?:panic|return (?:assert_?never|_?exhaustive))/i.test(last.text);
  return stops && statements.some((statement) => CANNOT_HAPPEN.test(statement.text));
}

function onlyRethrows(clause: SyntaxNode): boolean {
  const [only, ...more] = statementsOf(clause).filter((statement) => !isQuiet(statement));
  return (
    !only ||
    (more.length === 0 && (/^(?:raise|throw)(?: \w+)?;?$/.test(only.text) || WRAPS_CHECKED.test(only.text)))
  );
}

function isQuietDefinition(node: SyntaxNode): boolean {
  const name = field(node, "name")?.text ?? "";
  const isCompiled =
    /^(?:function_item|method_declaration)$/.test(node.type) || node.parent?.type === "source_file";
  if (name === "__repr__" || name === "hashCode" || (name === "main" && isCompiled)) return true;
  return marksOf(node).some((mark) =>
    /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*test\b)|^@(?:\w+\.)?(?:abstractmethod|overload)/.test(mark.text),
  );
}

/** The words of an error, as opposed to its class or code. */
function isMessage(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent?.parent || !/^(?:arguments|argument_list|token_tree)$/.test(parent.type)) return false;
  const callee = calleeOf(parent.parent);
  const isError =
    MAKES_ERROR.test(callee) || THROW.test(parent.parent.parent?.type ?? "") || /^super\b|^Err$/.test(callee);
  if (/\.(?:map_err|ok_or(?:_else)?|with_context)$/.test(callee)) return node.text.includes('"');
  return isError && !isFunction(node) && /["'`]/.test(node.text);
}

function isQuietStatement(statement: SyntaxNode): boolean {
  let inner = bare(statement);
  if (/^await/.test(inner.type)) inner = partsOf(inner)[0] ?? inner;
  if (STRING_TYPES.has(inner.type)) return statement.parent?.type !== "switch_rule";
  const callee = calleeOf(inner);
  if ([LOGGING, LOG_HELPER, HOUSEKEEPING].some((pattern) => pattern.test(callee))) return true;
  if (NAMING.test(inner.text) || /^fmt\.Fprint\w*\(os\.Stderr/.test(inner.text)) return true;
  return inner.id !== statement.id && isQuiet(inner);
}

export function isQuiet(node: SyntaxNode): boolean {
  const { type } = node;
  const isCast = /^(?:as|satisfies|non_null)_expression$/.test(node.parent?.type ?? "");
  if (isCast && node.startIndex > (node.parent?.startIndex ?? 0)) return true;
  if (!node.isNamed) return false;
  if (isComment(node) || DECLARATIONS.test(type) || isMessage(node)) return true;
  if (type === "expression_statement") return isQuietStatement(node);
  if (type === "macro_invocation") return LOGGING.test(calleeOf(node));
  if (IF.test(type)) return isQuietIf(node);
  if (CATCH.test(type)) return onlyRethrows(node);
  if (CASE.test(type)) return isImpossible(node);
  if (type === "else_clause") return isImpossible(node) || allQuiet(node);
  if (LOOP.test(type)) return statementsOf(field(node, "body")).length > 0 && allQuiet(field(node, "body"));
  if (type === "break_statement")
    return CASE.test(enclosing(node, (outer) => CASE.test(outer.type) || LOOP.test(outer.type))?.type ?? "");
  if (isFunction(node) || type === "mod_item") return isQuietDefinition(node);
  const callee = calleeOf(node);
  return LOGGER_SET_UP.test(callee) || callee === "require" || callee.startsWith("console.");
}
