import { Meter } from "../agent/meter.js";
import { rewriteClaim } from "../agent/model-roles.js";
import { withVariants } from "../agent/vocabulary.js";
import type { ResearchContext } from "../context.js";
import { cleanText } from "../input.js";
import { openKb } from "../kb/open.js";
import { parseQuery } from "../kb/query.js";
import { ATTRIBUTION, type Judged, judgeClaim } from "../scoring/claim.js";
import { sameWords, tidy } from "../scoring/statements.js";
import type { ClaimScore, MapChange } from "../types.js";
import { count } from "../wording.js";
import { applyEdit, type NodeOptions, readClaim, standing, unchanged } from "./edit.js";
import { judgeAt } from "./refresh.js";
import { attributed, negated, weakened } from "./rewording.js";
import { ROOT_ID, type StoredNode, type Tree } from "./tree.js";

/** Wordings that might fit the evidence better, the nearest to the original first. */
function softerWordings(text: string, claim: ClaimScore): string[] {
  const plain = text.replace(ATTRIBUTION, "");
  const asSourcesPutIt = claim.citations
    .filter((citation) => citation.strength > 0)
    .map((citation) => tidy(citation.quote));
  if (claim.stance === "disputed") return [attributed(weakened(plain))];
  if (claim.stance === "supported" && claim.parts.specificity >= 95) return [];
  return [weakened(text), ...(claim.coverage >= 0.3 ? asSourcesPutIt.slice(0, 2) : [])];
}

/** Rewrites a claim to fit its evidence, in the user's words if given. Ours are kept only if they score better. */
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
  const wordings = softerWordings(old.text, now.claim);
  const byModel =
    wordings.length > 0 &&
    now.claim.citations.length > 0 &&
    (await rewriteClaim(new Meter(context), old.text, now.claim));
  for (const text of byModel ? [byModel, ...wordings] : wordings) {
    const judged = text === old.text ? now : await judgeAt(kb, old, text);
    if (judged.claim.score > now.claim.score && judged.claim.band !== "flagged") return rewrite(text, judged);
  }
  const why =
    now.claim.stance === "supported"
      ? "It already says no more than its evidence."
      : "No softer wording is borne out. Add documents, or give your own wording.";
  return { ...(await rescore(context, map, old, now)), message: `${old.id} keeps its words. ${why}` };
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
  const question = old.about ? await parseQuery(kb, old.about) : undefined;
  const judged = await judgeClaim(kb, old.text, {
    question,
    basis: old.basis,
    widen: (query) => withVariants(kb, query),
  });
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

/** The opposing view in the words of its strongest source, if there is one. */
export function opposingQuote(claim: ClaimScore): string | undefined {
  const quote = claim.citations.find((citation) => citation.stance === "contradicted")?.quote;
  return quote && tidy(quote);
}

/** Puts the opposing claim right after `id`, and ties the two together. */
export function addCounter(tree: Tree, id: string, text: string, judged: Judged, edited = false): StoredNode {
  const { parent, about } = tree.get(id);
  const under = parent ?? ROOT_ID;
  const added = tree.add(under, { kind: "claim", text, about, counterTo: id, edited, ...judged });
  tree.update(id, { counterTo: tree.get(id).counterTo ?? added.id });
  return tree.place(added.id, under, tree.children(under).findIndex((node) => node.id === id) + 1);
}

/** Makes a sibling for the opposing view: the user's words, or a source's, or else the plain denial. Both are rescored. */
export async function counterClaim(
  context: ResearchContext,
  options: NodeOptions & { text?: string },
): Promise<MapChange> {
  const [map, old, before] = await readClaim(context, options);
  const kb = await openKb(context, map.kb);
  const now = await judgeAt(kb, old, old.text);
  const own = options.text === undefined ? undefined : cleanText(options.text, "claim");
  const text = own ?? opposingQuote(now.claim) ?? negated(old.text.replace(ATTRIBUTION, ""));
  const existing = before.find(old.counterTo ?? "");
  if (existing && (!own || sameWords(existing.text, own)))
    return unchanged(map, existing, `${existing.id} already opposes ${old.id}.`);
  const judged = await judgeAt(kb, { about: old.about }, text);
  return applyEdit(context, map, ["counter", old.text], (tree) => {
    tree.rescore(old.id, now);
    const node = addCounter(tree, old.id, text, judged, own !== undefined);
    return [node, `Added ${node.id} against ${old.id}.${standing(node)}`];
  });
}
