// The functions whose behaviour a change can alter, and that both trees have.
import type { Probing, Source, SyntaxNode } from "../../../languages/language.js";
import { isGenerated, isProductPath, isToolingPath } from "../../../languages/paths.js";
import { type FunctionDefinition, functionsOf, namesDefinedBy } from "../../../languages/syntax/functions.js";
import { ancestorsOf, field, is, partsOf } from "../../../languages/syntax/nodes.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import { keyOf, tokensOf, wordsIn } from "../../../languages/syntax/tokens.js";
import { pathMatcher } from "../../../platform/globs.js";
import type { ChangedFile } from "../../change/change.js";
import { groupBy } from "../lists.js";

interface Definition extends FunctionDefinition {
  /** With its classes, as in `Cart.total`. */
  label: string;
  parameters: string[];
}

export interface Target {
  /** Unique within the change. */
  id: string;
  probing: Probing;
  sources: { base: Source; work: Source };
  base: Definition;
  work: Definition;
  /** Unchanged functions beside it that take the same arguments. */
  twins: Definition[];
}

export const MAX_TARGETS = 12;
const MAX_TWINS = 3;

const nameIn = (parameter: SyntaxNode): string => /[\w$]+/.exec(parameter.text)?.[0] ?? "";

/** Not those inside a named function, which only their owner can call, nor two of one name. */
function definitionsOf(source: Source): Map<string, Definition> {
  const all = functionsOf(source);
  const named = new Set(all.map(({ node }) => node.id));
  const outer = all.flatMap((one) => {
    const around = ancestorsOf(one.node);
    if (around.some(({ id }) => named.has(id))) return [];
    const classes = around.filter((node) => is(node, "class")).map((node) => field(node, "name")?.text);
    const list = field(one.node, "parameters");
    const parameters = (list?.namedChildCount === 0 && /^\w/.test(list.text) ? [list] : partsOf(list)).map(
      nameIn,
    );
    return { ...one, label: [...classes.toReversed(), one.name].join("."), parameters };
  });
  return new Map(
    [...groupBy(outer, ({ label }) => label)].flatMap(([label, [one, other]]) =>
      one && !other ? [[label, one]] : [],
    ),
  );
}

const differs = (a: SyntaxNode, b: SyntaxNode): boolean =>
  a.text !== b.text && keyOf(tokensOf(a)) !== keyOf(tokensOf(b));

/** Changed functions first, and then those that use a changed function or constant of their file. */
function targetsIn(sources: Target["sources"], probing: Probing): Target[] {
  const [old, now] = [definitionsOf(sources.base), definitionsOf(sources.work)];
  const pairs = [...now.values()].flatMap((work) => {
    const base = old.get(work.label);
    // With other parameters, the same arguments mean something else.
    const isCallable =
      base &&
      (base.parameters.length === work.parameters.length ||
        base.parameters.every((name, at) => work.parameters[at] === name));
    return isCallable ? { base, work } : [];
  });
  const changed = pairs.filter(({ base, work }) => differs(base.node, work.node));
  const known = new Set(sources.base.root.namedChildren.map(({ text }) => text));
  const constants = sources.work.root.namedChildren.filter(
    (node) => !known.has(node.text) && !is(node, "class", "function"),
  );
  const names = [
    ...changed.map(({ work }) => work.name),
    ...constants.flatMap((node) => namesDefinedBy(node) ?? []),
  ].filter((name) => !/^(?:__|constructor$)/.test(name));
  const users = pairs.filter(
    (pair) => !changed.includes(pair) && names.some(Set.prototype.has, wordsIn(pair.work.body.text)),
  );
  const scopeOf = ({ label, name, parameters }: Definition): string =>
    `${label.slice(0, -name.length)}(${parameters.length})`;
  const others = pairs
    .filter((pair) => !changed.includes(pair) && !users.includes(pair))
    .map(({ work }) => work);
  return [...changed, ...users].map((pair) => {
    const distance = ({ line, parameters }: Definition): number =>
      Math.abs(line - pair.work.line) + (String(parameters) === String(pair.work.parameters) ? 0 : 1e6);
    const twins = others.filter(
      (other) =>
        changed.includes(pair) &&
        scopeOf(other) === scopeOf(pair.work) &&
        /^(?!__|constructor$)[\w$]+$/.test(other.name),
    );
    return {
      ...pair,
      id: `${sources.work.path}:${pair.work.label}`,
      probing,
      sources,
      twins: twins.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_TWINS),
    };
  });
}

/** The targets of each changed file. */
export async function targetsOf(
  files: readonly ChangedFile[],
  ignore: readonly string[] = [],
): Promise<Target[][]> {
  const isIgnored = ignore.length > 0 ? pathMatcher(ignore) : (): boolean => false;
  const targets: Target[][] = [];
  for (const { path, oldPath, before, after } of files) {
    if (
      !before ||
      !after ||
      !isProductPath(path) ||
      isToolingPath(path) ||
      isGenerated(path, after) ||
      isIgnored(path)
    )
      continue;
    const work = await parseSource(path, after);
    const probing = work?.language.probing;
    const base = probing && (await parseSource(oldPath, before));
    const found = base ? targetsIn({ base, work }, probing) : [];
    if (found.length > 0 && targets.push(found) === MAX_TARGETS) break;
  }
  return targets;
}
