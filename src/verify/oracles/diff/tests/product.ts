import { posix } from "node:path";
import type { Source, SyntaxNode } from "../../../../languages/language.js";
import { isProductPath } from "../../../../languages/paths.js";
import { functionsOf } from "../../../../languages/syntax/functions.js";
import { enclosing, field, find, is, partsOf } from "../../../../languages/syntax/nodes.js";
import { isInInlineTests } from "../../../../languages/syntax/tests.js";
import { isLiteral, keyOf, tokensOf, wordsIn } from "../../../../languages/syntax/tokens.js";
import { pause } from "../../../../platform/pause.js";
import { groupBy, without } from "../../lists.js";
import type { Subject } from "../../oracle.js";
import type { Edit } from "../edit.js";
import { pairByScore } from "./pair.js";
import { likeness } from "./test-code.js";

/** How the code under test changed, which may explain why its tests did. */
export interface Product {
  /** Functions, classes and modules that are gone, with nothing like them in their place. */
  removed: ReadonlySet<string>;
  /** Those too, and what was renamed or moved, or is called another way now. */
  reshaped: ReadonlySet<string>;
  /** Words in its definitions that the changed files did not have. Short ones come about by chance. */
  newWords: ReadonlySet<string>;
  /** The changed definitions that some code gets to, and those that it names on the way there. */
  reachedBy(code: string): Pick<Subject, "identifiers" | "replacedLiterals">;
}

interface Definition {
  name: string;
  node: SyntaxNode;
  /** Its name and text. */
  key: string;
}

const MAX_DEPTH = 4;
/** A parameter that callers may leave out changes no call. */
const OPTIONAL = /^[^({]*(?:=(?!>)|\?|\.\.\.)|^\*+\w|= *\{\}$/;

const named = ({ name }: Definition): string => name;
const keyed = ({ key }: Definition): string => key;

/** The functions and classes of a file, and its variables outside functions. */
function definitionsOf(source: Source | null): Definition[] {
  if (!source) return [];
  const others = find(source.root, "class", "variable")
    .filter((node) => !enclosing(node, "function") && !is(field(node, "value"), "function"))
    .map((node) => ({ node, name: field(node, "name")?.text ?? "" }));
  return [...functionsOf(source), ...others]
    .filter(({ name, node }) => name && !isInInlineTests(source, node))
    .map(({ name, node }) => ({ name, node, key: `${name}\0${is(node, "class") ? "" : node.text}` }));
}

function signatureOf({ node }: Definition): string {
  const [body, parameters] = [field(node, "body"), field(node, "parameters")];
  if (!body || !is(node, "function")) return "";
  const required = partsOf(parameters).filter(({ text }) => !OPTIONAL.test(text));
  const rest = node.children.filter((part) => part.endIndex <= body.startIndex && part.id !== parameters?.id);
  return keyOf([...rest, ...required].flatMap(tokensOf));
}

/** Null unless the two differ in nothing but literals. */
function literalsReplaced(old: Definition | undefined, now: Definition): Subject["replacedLiterals"] | null {
  const [before, after] = [old ? tokensOf(old.node) : [], tokensOf(now.node)];
  const swaps = before.flatMap((a, index) =>
    a.text === after[index]?.text ? [] : [{ a, b: after[index] ?? a }],
  );
  const isPlain = before.length === after.length && swaps.every(({ a, b }) => isLiteral(a) && isLiteral(b));
  return isPlain ? swaps.map(({ a, b }) => ({ before: a.text, after: b.text })) : null;
}

export async function readProduct(all: readonly Edit[], signal?: AbortSignal): Promise<Product> {
  const edits = all.filter(({ oldPath, path }) => isProductPath(oldPath) || isProductPath(path));
  const [old, now]: [Definition[], Definition[]] = [[], []];
  const [reshaped, removed] = [new Set<string>(), new Set<string>()];
  for (const edit of edits) {
    const [was, is] = [definitionsOf(await edit.parse("before")), definitionsOf(await edit.parse("after"))];
    const namesakes = groupBy(is, named);
    for (const one of without(was, is, keyed))
      if (!namesakes.get(one.name)?.some((other) => signatureOf(other) === signatureOf(one)))
        reshaped.add(one.name);
    const module = posix.parse(edit.oldPath).name;
    if (edit.status === "deleted" || edit.status === "renamed") reshaped.add(module);
    if (edit.status === "deleted") removed.add(module);
    for (const one of was) old.push(one);
    for (const one of is) now.push(one);
    await pause(signal);
  }
  const [oldByName, byName] = [groupBy(old, named), groupBy(now, named)];
  const tokensOfAll = (definitions: Definition[]) =>
    definitions.map((one) => ({ ...one, tokens: tokensOf(one.node) }));
  const gone = tokensOfAll(old.filter(({ name, node }) => !byName.has(name) && !is(node, "variable")));
  const fresh = tokensOfAll(gone.length > 0 ? now.filter(({ name }) => !oldByName.has(name)) : []);
  const renamed = pairByScore(gone, fresh, (a, b) => likeness(a.tokens, b.tokens), 0.6);
  for (const one of gone) if (!renamed.has(one)) removed.add(one.name);

  const changed = groupBy(without(now, old, keyed), named);
  const reach = (names: readonly string[], depth = 0, seen = new Set<string>()): Set<string> => {
    const found = names.filter((name) => byName.has(name) && !seen.has(name) && seen.add(name));
    const code = found.flatMap((name) => byName.get(name)?.map(({ key }) => key) ?? []).join("\n");
    return depth < MAX_DEPTH && found.length > 0 ? reach([...wordsIn(code)], depth + 1, seen) : seen;
  };
  const changesFrom = (names: readonly string[]): string[] =>
    [...reach(names)].filter((name) => changed.has(name));
  const oldWords = wordsIn(edits.map(({ before }) => before).join("\n"));
  return {
    removed,
    reshaped,
    newWords: new Set(
      [...wordsIn(now.map(keyed).join(" "))].filter((word) => word.length > 3 && !oldWords.has(word)),
    ),
    reachedBy(code) {
      const called = [...wordsIn(code)].filter((name) => changesFrom([name]).length > 0);
      const reached = changesFrom(called);
      const swaps = reached.flatMap((name) =>
        (changed.get(name) ?? []).map((one) => literalsReplaced(oldByName.get(name)?.[0], one)),
      );
      const replacedLiterals = swaps.includes(null) ? undefined : swaps.flatMap((each) => each ?? []);
      return { identifiers: [...new Set([...called, ...reached])], replacedLiterals };
    },
  };
}
