// Code that nobody should be asked to test: it is not mutated, and a change to it is no change.

import type { SyntaxNode } from "../language.js";
import {
  bare,
  calleeOf,
  enclosing,
  field,
  is,
  isComment,
  marksOf,
  partsOf,
  sourceOf,
  statementsOf,
} from "./nodes.js";

const LEVELS =
  "log|trace|debug|info|notice|warn|warning|error|exception|critical|fine|finer|finest|severe|print|event";
/** What is called to log: `logger.info`, `log::warn!`, `logError`, `getLogger`. */
const LOGGING = new RegExp(
  String.raw`(?:^|[._#$>])(?:(?:\w?log|logger|logging|logrus|zap|tracing|getLogger\(.*\))(?:\(\))?\??(?:\.|::|->)(?:.*\.)?(?:${LEVELS}|msg)(?:f|ln|w|context)?|logf?|debug|trace|log_?(?:${LEVELS})|(?:debug|trace)_?log|(?:get|create)Logger|assert_?never)!?$`,
  "i",
);
/** A helper named like `logTime`, but not `logIn`, and a logger that is kept. */
const LOG_HELPER = /^(?:[\w.#]*[._])?log(?:[A-Z]|_[a-z])(?!(?:n|ut|ff)\()\w*\(|^[\w.#]*[Ll]ogger = /;
/** A mutex's effect shows only under load, and no test can get at a function's own file. On anything else such a call may be the point. */
const HOUSEKEEPING =
  /(?:^|\W)(?:(?:mu|\w*mutex)(?:\.|->)r?(?:un)?lock|sleep)$|^(?:defer )?(?:f[dhp]?|w|file|rows|\w+\.body|(?:sys\.|std::)?(?:stdout|stderr|cout))(?:\.|->)(?:close|flush)$/i;
const MAKES_ERROR =
  /(?:Error|Exception|Errorf|^errors\.\w+|^panic|^anyhow|^bail|^super.*|^Err|\.expect|\.context)!?$/;
const CANNOT_HAPPEN =
  /unreachable|impossible|(?:can(?:no|')t|never|should not) happen|(?::|satisfies) never\b|assert_?never|AssertionError/i;

const allQuiet = (body: SyntaxNode | null): boolean => statementsOf(body).every(isQuiet);

/** Whether the statement ends its function with an error. */
export function throws(node: SyntaxNode): boolean {
  return is(node, "throw") || ["panic", "panic!", "todo!", "unimplemented!"].includes(calleeOf(bare(node)));
}

/** The other arms of an `if`, or the one of a ternary. */
export function alternativesOf(node: SyntaxNode): SyntaxNode[] {
  const all = node.childrenForFieldName("alternative");
  return all.length > 0 ? all : [field(node, "alternative") ?? []].flat();
}

function isImpossible(body: SyntaxNode | null): boolean {
  const statements = statementsOf(body);
  const last = statements.at(-1);
  if (!last || statements.length > 2) return false;
  return (
    (throws(last) || /^return \w*(?:never|exhaustive)/i.test(last.text)) &&
    statements.some(({ text }) => CANNOT_HAPPEN.test(text))
  );
}

/** The words of an error, as opposed to its class or code. */
function isMessage(node: SyntaxNode): boolean {
  const call = node.parent?.parent;
  if (
    !call ||
    !is(call, "call") ||
    field(call, "arguments")?.id !== node.parent?.id ||
    !/["'`]/.test(node.text)
  )
    return false;
  const callee = calleeOf(call);
  return (
    /\.(?:map_err|ok_or\w*|with_context)$/.test(callee) ||
    (!is(node, "function") && (MAKES_ERROR.test(callee) || is(call.parent, "throw")))
  );
}

export function isQuiet(node: SyntaxNode): boolean {
  const { mutation } = sourceOf(node).language;
  const isNamed = (part: SyntaxNode | null): boolean =>
    !!part && mutation.quiet.test(bare(part).text.slice(0, 500));
  if (mutation.isQuiet?.(node)) return true;
  if (!node.isNamed) return false;
  if (isComment(node) || is(node, "typing", "import", "mark", "assertion") || isMessage(node)) return true;
  if (is(node, "statement")) {
    const inner = bare(node);
    const callee = calleeOf(inner.text.startsWith("await ") ? (partsOf(inner)[0] ?? inner) : inner).slice(
      -200,
    );
    if (is(inner, "string")) return !is(node.parent, "case");
    return (
      isNamed(inner) ||
      LOG_HELPER.test(inner.text.slice(0, 200)) ||
      LOGGING.test(callee) ||
      HOUSEKEEPING.test(callee) ||
      (inner.id !== node.id && isQuiet(inner))
    );
  }
  if (is(node, "if")) {
    const taken = field(node, "consequence");
    return (
      isNamed(field(node, "condition")) ||
      ((allQuiet(taken) || isImpossible(taken)) && alternativesOf(node).every(allQuiet))
    );
  }
  if (is(node, "catch"))
    return statementsOf(node).every(
      (each) => isQuiet(each) || isNamed(each) || /^(?:raise|throw)(?: \$?\w+)?;?$/.test(each.text),
    );
  if (is(node, "case", "else")) return isImpossible(node) || (is(node, "else") && allQuiet(node));
  if (is(node, "loop")) return statementsOf(field(node, "body")).length > 0 && allQuiet(field(node, "body"));
  if (is(node, "jump")) return node.text.startsWith("break") && is(enclosing(node, "case", "loop"), "case");
  if (is(node, "function", "class")) return [node, ...marksOf(node)].some(isNamed);
  // A `log` whose value is used is a logarithm.
  const callee = calleeOf(node).slice(-200);
  return (
    callee !== "" &&
    (isNamed(node) ||
      ((callee.endsWith("!") || callee.endsWith("Logger") || is(node.parent, "block")) &&
        LOGGING.test(callee)))
  );
}
