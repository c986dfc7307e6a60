import { termSet } from "../../text/similarity.js";
import { addCounter } from "../map/responses.js";
import { ROOT_ID, type StoredNode, type Tree } from "../map/tree.js";
import { isMainSection, repeats } from "./extract.js";
import type { Finding, Inquiry } from "./inquiry.js";

export interface Edits {
  /** The claims that answer this instruction, new or not, in the order found. */
  claims: StoredNode[];
  added: number;
  rescored: number;
  kept: number;
  controversies: number;
  gapsClosed: number;
}

/** Up to this many claims read well as a plain list. */
const UNGROUPED = 4;

function sameQuestion(a: string, b: string): boolean {
  const key = (text: string): string =>
    `${text.match(/^(?:wh\w+|how)\b/i)?.[0].toLowerCase()} ${[...termSet(text)].sort().join(" ")}`;
  return key(a) === key(b);
}

/** Claims go under their source's name, or under its sections when there is one source. Disputes stand together. */
function headings({ findings, read }: Inquiry): Map<Finding, string> {
  const origins = findings.map((finding) => {
    const [citation] = finding.claim.citations;
    return (
      citation &&
      [...read.values()].find(
        ({ text, source }) => source.doc === citation.doc && text.includes(citation.quote),
      )
    );
  });
  const oneSource = new Set(origins.map((origin) => origin?.source.doc)).size === 1;
  const names = findings.map(({ claim }, index) => {
    const { source, section } = origins[index] ?? {};
    if (claim.stance === "disputed") return "Where the sources disagree";
    if (claim.stance !== "supported" || !source) return undefined;
    if (oneSource && isMainSection(section ?? null)) return "Main points";
    if (oneSource) return section?.replace(/^(?:[A-Z]|\d+)(?:\.\d+)*\.? +(?=\p{Lu})/u, "");
    const title = source.title.replace(/\.$/, "");
    return title.startsWith(source.label.replace(/…$/, "")) ? title : `${title} (${source.label})`;
  });
  const sizes = names.map((name) => (name ? names.filter((other) => other === name).length : 0));
  const worthIt = findings.length > UNGROUPED && new Set(names).size > 1;
  return new Map(
    findings.flatMap((finding, index) =>
      worthIt && (sizes[index] ?? 0) > 1 ? [[finding, names[index] ?? ""]] : [],
    ),
  );
}

function applyInquiry(tree: Tree, inquiry: Inquiry, edits: Edits): void {
  const { question, findings, gap } = inquiry;
  const asked = tree
    .branch()
    .find((node) => node.kind === "question" && sameQuestion(node.original, question));
  const home = asked ?? tree.add(ROOT_ID, { kind: "question", text: question });
  const groups = headings(inquiry);
  const parentOf = (finding: Finding): string => {
    const heading = groups.get(finding);
    if (!heading) return home.id;
    const topic = tree.branch(home.id).find((node) => node.kind === "topic" && node.original === heading);
    return (topic ?? tree.add(home.id, { kind: "topic", text: heading })).id;
  };
  const twinOf = (text: string): StoredNode | undefined => {
    const twins = tree
      .all()
      .filter((node) => node.kind === "claim" && (repeats(node.original, text) || repeats(node.text, text)));
    return twins.find((node) => !node.deleted) ?? twins[0];
  };
  const note = (node: StoredNode, outcome: "added" | "rescored" | "kept"): void => {
    if (edits.claims.some(({ id }) => id === node.id)) return;
    edits[outcome]++;
    edits.claims.push(node);
  };

  for (const finding of findings) {
    const { counter, text, basis, claim, versions } = finding;
    const twin = twinOf(text);
    if (twin?.deleted) continue;
    const node =
      twin ?? tree.add(parentOf(finding), { kind: "claim", text, about: question, basis, claim, versions });
    // A score belongs to its words, so a twin that is worded otherwise keeps its own.
    if (twin?.text === text) tree.rescore(twin.id, { claim, versions });
    note(node, !twin ? "added" : tree.get(node.id).claim?.score === twin.claim?.score ? "kept" : "rescored");
    if (!counter || tree.get(node.id).counterTo) continue;
    const opposite = twinOf(counter.text);
    if (opposite?.deleted || opposite?.id === node.id) continue;
    if (opposite) {
      tree.update(node.id, { counterTo: opposite.id });
      if (opposite.counterTo) continue;
      tree.update(opposite.id, { counterTo: node.id });
    } else
      note(
        addCounter(tree, node.id, counter.text, { claim: counter.claim, versions: counter.versions }),
        "added",
      );
    edits.controversies++;
  }

  const old = tree
    .all()
    .find((node) => node.gap && sameQuestion(node.gap.question, question) && !node.deleted);
  if (gap && old) tree.update(old.id, { gap, text: old.edited ? old.text : gap.reason });
  else if (gap) tree.add(home.id, { kind: "gap", text: gap.reason, gap });
  else if (old) {
    edits.gapsClosed++;
    // What the user wrote on it, or hung under it, stays.
    if (old.edited || tree.children(old.id).length > 0) tree.update(old.id, { kind: "topic", gap: null });
    else tree.erase(old.id);
  }
}

/** Lays the findings onto a map. It adds no claim twice, and never rewords, moves or restores what the user has changed. */
export function editor(tree: Tree, inquiries: readonly Inquiry[]): Edits {
  const edits: Edits = { claims: [], added: 0, rescored: 0, kept: 0, controversies: 0, gapsClosed: 0 };
  for (const inquiry of inquiries) applyInquiry(tree, inquiry, edits);
  return { ...edits, claims: edits.claims.map(({ id }) => tree.get(id)) };
}
