import { PATH, PRODUCT_NAME } from "../languages/file-names.js";
import { baseName } from "../languages/paths.js";
import type { Prose } from "./prose.js";
import { isStated } from "./stated-claims.js";
import type { ClosingClaim } from "./types.js";

const MAX_SENTENCE = 1500;
const MAX_CLAIMS = 200;

/** The agent is the subject, whether it says "I" or leaves that out. */
const BY_THE_AGENT = String.raw`(?:^\W*|\b(?:i|i've|i have|and|also|then|we|we've) )(?:(?:also|just|now|successfully|then) )?`;
const CHANGED = new RegExp(
  String.raw`${BY_THE_AGENT}(?:updated|modified|edited|changed|created|added|wrote|rewrote|fixed|implemented|refactored|patched|deleted|removed|renamed|saved)\b`,
);
const WAS_CHANGED =
  /^\W*(?:the file )?(?:§+|\S+\.\w+) (?:has been|was|is now) (?:updated|modified|edited|changed|created|added|rewritten|fixed)\b/;
const ADDED = new RegExp(
  String.raw`${BY_THE_AGENT}(?:added|wrote|written|created)\b|^\W*(?:the )?new(?= (?:\w+ )?tests?\b)`,
);
const FIXED = new RegExp(
  String.raw`${BY_THE_AGENT}(?:fixed|resolved|solved|corrected|patched|repaired)\b(?!-| (?:nothing|no|by|in)\b)|\b(?:is|are|has been|have been|it's|that's) (?:now |all )?(?:fixed|resolved|solved)(?= ?[.,;:!]|$| now| and)`,
);
const EARLIER = /\b(?:already|earlier|previous\w*|upstream|yesterday)\b/;

/** What may stand between the verb and a path that is its object, or the place of the change. */
const LEADS_TO_PATH = /(?:^\s*(?:the |a |new |file |files )*| (?:in|to|at|into) (?:the )?(?:file )?)[`*[]*$/;
const IS_OBJECT = /^\s*(?:the |a |new |file |files )*[`*[]*$/;
const TAKES_AWAY = /\b(?:delet|remov|renam|mov|clean|dropp|revert|replac)(?:e|ed|ing)\b/;
const ANOTHER_CLAUSE =
  /\b(?:so|because|which|that|like|as|from|used|defined|match\w*|mirror\w*|see|not|nothing|no|by|call\w*|refer\w*|import\w*|pointing|link)\b|[;:]/;
const CONTINUES_LIST = /^[`*]*(?:,|,? and) [`*]*$/;

/** A name in code marks, without the file or class before it or the case after it; or a title in quotes. */
const TEST_NAME =
  /`(?:\S{1,200}::|[A-Z]\w{0,80}\.)?(\w{4,200})(?:\(\)|[/[][^`\n]{1,200})?`|["“]([^"”\n]{4,200})["”]|\b(test_\w+|Test[A-Z]\w+)\b(?![.*/`])/g;
const LEADS_TO_TEST = /\b(?:tests?|specs?)(?: cases?)?(?: named| called)?[*,:]* \(?\**$/i;

function fileClaims(prose: Prose, from: number, end: number): ClosingClaim[] {
  const rest = prose.source.slice(from, end);
  let listEnd = -1;
  let direct = false;
  return [...rest.matchAll(PATH)].flatMap(({ 0: path, index }) => {
    const isListed = listEnd >= 0 && CONTINUES_LIST.test(rest.slice(listEnd, index));
    const isObject =
      LEADS_TO_PATH.test(rest.slice(0, index)) && !ANOTHER_CLAUSE.test(prose.own.slice(from, from + index));
    if ((!isListed && !isObject) || PRODUCT_NAME.test(path) || prose.own[from + index] === "¤") return [];
    listEnd = index + path.length;
    if (!isListed) direct = IS_OBJECT.test(rest.slice(0, index));
    return { kind: "file", text: prose.quoteAt(from + index), path, direct };
  });
}

function addedTests(prose: Prose, from: number, end: number): ClosingClaim[] {
  const rest = prose.source.slice(from, end);
  let listEnd = -1;
  return [...rest.matchAll(TEST_NAME)].flatMap(({ 0: written, 1: code, 2: title, 3: bare, index }) => {
    const name = code ?? title ?? bare ?? "";
    const before = rest.slice(0, index);
    const isListed = listEnd >= 0 && CONTINUES_LIST.test(rest.slice(listEnd, index));
    const isObject = title === undefined && /^test[_A-Z]|^Test[_A-Z]/.test(name) && /^[\s*:]*$/.test(before);
    if (!isListed && !isObject && !LEADS_TO_TEST.test(before)) return [];
    listEnd = index + written.length;
    return { kind: "test-added", text: prose.quoteAt(from + index), name: name.replace(/[.,]$/, "") };
  });
}

/** Claims that a named file was changed, that a named test was added, and that something is fixed. */
export function changeClaimsIn(prose: Prose): ClosingClaim[] {
  const claims = prose.sentences.flatMap(({ text, start, end }): ClosingClaim[] => {
    if (text.length > MAX_SENTENCE || text.endsWith("?")) return [];
    const after = (verb: RegExp): number | undefined => {
      const match = verb.exec(text);
      return match && isStated(text, match) ? start + match.index + match[0].length : undefined;
    };
    const [changed, added] = [after(CHANGED), after(ADDED)];
    const [path, other] = (after(WAS_CHANGED) && prose.source.slice(start, end).match(PATH)) || [];
    const isFixed = after(FIXED) !== undefined && !EARLIER.test(text);
    return [
      ...(path && !other ? [{ kind: "file" as const, text: prose.quoteAt(start), path, direct: true }] : []),
      ...(changed === undefined ? [] : fileClaims(prose, changed, end)),
      ...(added === undefined ? [] : addedTests(prose, added, end)),
      ...(isFixed ? [{ kind: "fixed" as const, text: prose.quoteAt(start) }] : []),
    ];
  });
  // "I cleaned up the temporary files" may be about any of them.
  const removals = prose.sentences
    .filter(({ text }) => TAKES_AWAY.test(text))
    .map(({ start, end }) => prose.source.slice(start, end));
  const isGone = (path: string): boolean =>
    removals.some(
      (said) =>
        said.includes(baseName(path)) || (!said.match(PATH) && /\b(?:it|them|files?|scripts?)\b/.test(said)),
    );
  const distinct = new Map(claims.map((claim) => [`${claim.kind} ${claim.path ?? claim.name}`, claim]));
  return [...distinct.values()]
    .slice(0, MAX_CLAIMS)
    .map((claim) => (claim.path && isGone(claim.path) ? { ...claim, gone: true } : claim));
}
