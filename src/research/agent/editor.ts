import { termSet } from "../../text/similarity.js";
import { repeats } from "../answer/repeats.js";
import { answerTo } from "../map/answer.js";
import { addCounter } from "../map/responses.js";
import { ROOT_ID, type StoredNode, type Tree } from "../map/tree.js";
import { tidy } from "../scoring/statements.js";
import type { Answer } from "../types.js";
import { capitalised } from "../wording.js";
import type { Finding, Inquiry } from "./inquiry.js";
import { judge } from "./judgement.js";

export interface Edits {
  answers: Answer[];
  /** The id of each inquiry's node. */
  questions: string[];
  /** The claims that answer this instruction, new or not, in the order found. */
  claims: StoredNode[];
  added: number;
  rescored: number;
  kept: number;
  controversies: number;
  gapsClosed: number;
}

function sameQuestion(a: string, b: string): boolean {
  const key = (text: string): string =>
    `${text.match(/^(?:wh\w+|how)\b/i)?.[0].toLowerCase()} ${[...termSet(text)].sort().join(" ")}`;
  return key(a) === key(b);
}

/** A deeper look at a node goes under it. Any other question has a node of its own, which a repeat of it finds again. */
function homeOf(tree: Tree, { text, under }: Inquiry): StoredNode {
  const parent = tree.find(under ?? "")?.id;
  const question = parent ? `More on: ${text}` : text || "Overview";
  const asked = tree
    .branch()
    .find((node) => node.kind === "question" && sameQuestion(node.original, question));
  return asked ?? tree.add(parent ?? ROOT_ID, { kind: "question", text: question });
}

/** Makes the question's node hold its answer, and gives that. */
function recordAnswer(
  tree: Tree,
  id: string,
  inquiry: Inquiry,
  nodes: ReadonlyMap<Finding, string>,
): Answer | null {
  const { status, parts } = judge(inquiry);
  const wasCutShort = status === "unanswered" && inquiry.gap?.kind === "retrievable";
  const answered: StoredNode["answered"] = {
    status,
    parts: parts.map((finding) => {
      const { confidence, phrase, cell, point, side, slice } = finding;
      return { id: nodes.get(finding) ?? "", confidence, phrase, cell, point, side, slice };
    }),
    sides: inquiry.sides?.map(({ name }) => name),
    rows: inquiry.points?.map(capitalised),
    note: wasCutShort ? "No answer was found before the search stopped." : inquiry.absent,
  };
  // A search that was cut short does not take an earlier answer off the map.
  const node =
    wasCutShort && tree.get(id).answered ? { ...tree.get(id), answered } : tree.update(id, { answered });
  return answerTo(tree, node);
}

function applyInquiry(tree: Tree, inquiry: Inquiry, edits: Edits): void {
  const { text: question, gap } = inquiry;
  const home = homeOf(tree, inquiry);
  edits.questions.push(home.id);
  const parentOf = ({ point }: Finding): string => {
    if (!point) return home.id;
    const topic = tree.branch(home.id).find((node) => node.kind === "topic" && node.original === point);
    return (topic ?? tree.add(home.id, { kind: "topic", text: point })).id;
  };
  const twinOf = ({
    text,
    basis,
    copied,
    cell,
  }: Pick<Finding, "text" | "basis" | "copied" | "cell">): StoredNode | undefined => {
    // Cells differ by a word, and the first release put a sentence on the map without naming its subject.
    const isSame = (other: string): boolean =>
      other === text || (!cell && (repeats(other, text) || (copied === true && other === tidy(basis ?? ""))));
    const twins = tree
      .all()
      .filter((node) => node.kind === "claim" && (isSame(node.original) || isSame(node.text)));
    return twins.find((node) => !node.deleted) ?? twins[0];
  };
  const note = (node: StoredNode, outcome: "added" | "rescored" | "kept"): void => {
    if (edits.claims.some(({ id }) => id === node.id)) return;
    edits[outcome]++;
    edits.claims.push(node);
  };

  const nodes = new Map<Finding, string>();
  const about = inquiry.kind === "question" ? inquiry.asks : undefined;
  for (const finding of new Set([...judge(inquiry).parts, ...inquiry.findings])) {
    const { counter, text, basis, copied, claim, versions } = finding;
    const twin = twinOf(finding);
    if (twin) nodes.set(finding, twin.id);
    if (twin?.deleted) continue;
    const node =
      twin ?? tree.add(parentOf(finding), { kind: "claim", text, about, basis, copied, claim, versions });
    nodes.set(finding, node.id);
    // A score belongs to its words, so a twin that is worded otherwise keeps its own.
    if (twin?.text === text) tree.rescore(twin.id, { claim, versions });
    note(node, !twin ? "added" : tree.get(node.id).claim?.score === twin.claim?.score ? "kept" : "rescored");
    if (!counter || tree.get(node.id).counterTo) continue;
    const opposite = twinOf(counter);
    if (opposite?.deleted || opposite?.id === node.id) continue;
    if (opposite) {
      tree.update(node.id, { counterTo: opposite.id });
      if (opposite.counterTo) continue;
      tree.update(opposite.id, { counterTo: node.id });
    } else note(addCounter(tree, node.id, counter), "added");
    edits.controversies++;
  }
  const answer = recordAnswer(tree, home.id, inquiry, nodes);
  if (answer) edits.answers.push(answer);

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
  const edits: Edits = {
    answers: [],
    questions: [],
    claims: [],
    added: 0,
    rescored: 0,
    kept: 0,
    controversies: 0,
    gapsClosed: 0,
  };
  for (const inquiry of inquiries) applyInquiry(tree, inquiry, edits);
  return { ...edits, claims: edits.claims.map(({ id }) => tree.get(id)) };
}
