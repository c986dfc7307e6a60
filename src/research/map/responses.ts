import { Meter } from "../agent/meter.js";
import { rewriteClaim } from "../agent/model-roles.js";
import { withVariants } from "../agent/vocabulary.js";
import { standalone } from "../answer/standalone.js";
import type { ResearchContext } from "../context.js";
import { cleanText } from "../input.js";
import { type Kb, openKb } from "../kb/open.js";
import { cellOf, isTable } from "../kb/passages.js";
import { parseQuery } from "../kb/query.js";
import { retrieve, statementsOf } from "../kb/retrieve.js";
import { ATTRIBUTION, type Judged } from "../scoring/claim.js";
import { sameWords, tidy } from "../scoring/statements.js";
import type { ClaimScore, MapChange, Stance } from "../types.js";
import { count } from "../wording.js";
import { applyEdit, type NodeOptions, readClaim, standing, unchanged } from "./edit.js";
import { judgeAt } from "./refresh.js";
import { attributed, keepsSense, weakened } from "./rewording.js";
import { ROOT_ID, type StoredNode, type Tree } from "./tree.js";

/** Weaker forms of the same claim, the nearest to it first. */
async function softerWordings(context: ResearchContext, text: string, claim: ClaimScore): Promise<string[]> {
  if (claim.stance === "disputed") return [attributed(weakened(text.replace(ATTRIBUTION, "")))];
  if (claim.stance === "supported" && claim.parts.specificity >= 95) return [];
  const byModel = claim.citations.length > 0 && (await rewriteClaim(new Meter(context), text, claim));
  return [...(byModel && keepsSense(text, byModel) ? [byModel] : []), weakened(text)];
}

const WHY_KEPT: Readonly<Record<Stance, string>> = {
  supported: "It already says no more than its evidence.",
  disputed: "It is already worded as what some sources say.",
  contradicted:
    "Its sources say otherwise, which no weaker wording mends. `credence map counter-claim` adds what they say.",
  unsupported: "No weaker wording is borne out. Add documents, or give your own wording.",
};

/** Weakens a claim to fit its evidence, in the user's words if given. Ours never make it another claim, and never score worse. */
export async function soften(
  context: ResearchContext,
  options: NodeOptions & { text?: string },
): Promise<MapChange> {
  const [map, old] = await readClaim(context, options);
  const kb = await openKb(context, map.kb);
  const now = await judgeAt(kb, old, old.text);
  const rewrite = (text: string, judged: Judged): Promise<MapChange> =>
    applyEdit(context, map, ["soften", old.text], (tree) => {
      tree.rescore(old.id, judged, text);
      const node = tree.update(old.id, { edited: true });
      return [node, `Softened ${old.id} from ${old.claim?.score}.${standing(node)}`];
    });
  if (options.text !== undefined) {
    const text = cleanText(options.text, "claim");
    return rewrite(text, await judgeAt(kb, old, text));
  }
  for (const text of await softerWordings(context, old.text, now.claim)) {
    if (text === old.text) continue;
    const judged = await judgeAt(kb, old, text);
    if (judged.claim.score >= now.claim.score && judged.claim.stance !== "contradicted")
      return rewrite(text, judged);
  }
  return {
    ...(await rescore(context, map, old, now)),
    message: `${old.id} keeps its words. ${WHY_KEPT[now.claim.stance]}`,
  };
}

async function rescore(
  context: ResearchContext,
  map: Parameters<typeof unchanged>[0],
  old: StoredNode,
  judged: Judged,
): Promise<MapChange> {
  if (JSON.stringify(judged.claim) === JSON.stringify(old.claim)) return unchanged(map, old, "");
  return applyEdit(context, map, ["rescore", old.text], (tree) => [tree.rescore(old.id, judged), ""]);
}

/** Searches again, in the knowledge base as it is now and in its own terms too, and rescores. */
export async function addSources(context: ResearchContext, options: NodeOptions): Promise<MapChange> {
  const [map, old] = await readClaim(context, options);
  const kb = await openKb(context, map.kb);
  const judged = await judgeAt(kb, old, old.text, (query) => withVariants(kb, query));
  const had = new Set(
    old.claim?.citations.flatMap(({ doc, stance }) => (stance === "unsupported" ? [] : [doc])),
  );
  const fresh = judged.claim.citations.filter(({ doc, stance }) => stance !== "unsupported" && !had.has(doc));
  const found =
    fresh.length > 0
      ? `Found ${count(fresh.length, "more source")}.`
      : "Found no more sources. Add documents with `credence kb add`.";
  return { ...(await rescore(context, map, old, judged)), message: `${found}${standing(judged)}` };
}

type Wording = Pick<StoredNode, "text" | "basis" | "copied">;

/** The opposing view in the words of its strongest source, if there is one. */
export async function opposingView(kb: Kb, claim: ClaimScore): Promise<Wording | undefined> {
  const citation = claim.citations.find(({ stance }) => stance === "contradicted");
  if (!citation) return undefined;
  const { quote, doc } = citation;
  for (const passage of await retrieve(kb, await parseQuery(kb, quote), 10, [], [doc])) {
    const statement = statementsOf(passage).find(({ text }) => text === quote);
    const cell = isTable(passage) ? cellOf(quote) : undefined;
    if (statement) return { text: standalone({ passage, statement, cell }), basis: quote, copied: true };
  }
  return { text: tidy(quote), basis: quote, copied: true };
}

/** Puts the opposing claim right after `id`, and ties the two together. */
export function addCounter(tree: Tree, id: string, counter: Wording & Judged, edited = false): StoredNode {
  const { parent, about } = tree.get(id);
  const under = parent ?? ROOT_ID;
  const added = tree.add(under, { kind: "claim", about, counterTo: id, edited, ...counter });
  tree.update(id, { counterTo: tree.get(id).counterTo ?? added.id });
  return tree.place(added.id, under, tree.children(under).findIndex((node) => node.id === id) + 1);
}

/** Makes a sibling for the opposing view: in the user's words, or else a source's. Both are rescored. */
export async function counterClaim(
  context: ResearchContext,
  options: NodeOptions & { text?: string },
): Promise<MapChange> {
  const [map, old, before] = await readClaim(context, options);
  const kb = await openKb(context, map.kb);
  const now = await judgeAt(kb, old, old.text);
  const own = options.text === undefined ? undefined : cleanText(options.text, "claim");
  const existing = before.find(old.counterTo ?? "");
  if (existing && (!own || sameWords(existing.text, own)))
    return unchanged(map, existing, `${existing.id} already opposes ${old.id}.`);
  const view = own ? { text: own } : await opposingView(kb, now.claim);
  if (!view) {
    const message = `No source opposes ${old.id}, so nothing was added. Add documents, or give the opposing view in your own words.`;
    return { ...(await rescore(context, map, old, now)), message };
  }
  const judged = await judgeAt(kb, { ...view, original: view.text, about: old.about }, view.text);
  return applyEdit(context, map, ["counter", old.text], (tree) => {
    tree.rescore(old.id, now);
    const node = addCounter(tree, old.id, { ...view, ...judged }, own !== undefined);
    return [node, `Added ${node.id} against ${old.id}.${standing(node)}`];
  });
}
