// What simulated work looks like, in any language.
import type { SyntaxNode } from "../../../languages/language.js";
import type { FunctionDefinition } from "../../../languages/syntax/functions.js";
import { calleeOf, find } from "../../../languages/syntax/nodes.js";
import { ADMISSION, MAX_LENGTH } from "./made-up.js";

const DELAY = /sleep|delay|setTimeout|\bwait$/i;
const RANDOM = /random|\brand(?:int|range)?\b|uuid/i;
const SUCCESS =
  /\b(?:success|ok)["']? *[:=]>? *true|["']ok["']|["'`][^"'`\n]{0,60}\b(?:succe(?:ss\w*|eded)|sent|paid|approved|completed?|delivered|charged|processed|uploaded|confirmed|deployed|synced)\b/i;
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
  const [waits, isRandom, , isAdmitted] = signs;
  // Code that makes an id and reports success may be honest, and so may a pause of random length.
  const givesResult = find(body, "return").some((exit) => find(exit, "entry", "string").length > 0);
  const isActing = isAdmitted || (waits && (signs[2] || (isRandom && givesResult)));
  if (shown.length < 2 || !isActing) return null;
  const others = calls.filter((call) => ![DELAY, RANDOM, IDLE].some((kind) => kind.test(calleeOf(call))));
  // A retry waits a random time too, but around a call. Checking the input first is no work.
  const mayWork = (call: SyntaxNode): boolean =>
    (shown.length < 3 && !isAdmitted) ||
    !/^(?:\w+\.)?_?(?:valid|check|assert|require|ensure|is[A-Z_])|\.(?:push|append|has)$/.test(
      calleeOf(call),
    );
  return others.some(mayWork) ? null : `${shown.join(", ")}, and no call that could do it`;
}
