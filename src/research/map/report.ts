import { hash } from "node:crypto";
import { PARTIAL } from "../agent/judgement.js";
import { followUpsOf, summaryOf } from "../agent/summary.js";
import type { Answer, ResearchResult } from "../types.js";
import { count } from "../wording.js";
import { answerTo } from "./answer.js";
import type { StoredNode, Tree } from "./tree.js";

type Report = Omit<ResearchResult, "claims">;

/** The nodes that a report tells of. */
interface Basis {
  questions: { id: string; status: Answer["status"]; completion: number }[];
  claims: string[];
}

/** A report of the first release has no basis, and is shown as it was written. */
export interface StoredReport extends Report {
  basis?: Basis & { fingerprint: string };
}

function nodesOf(tree: Tree, { questions, claims }: Basis): StoredNode[] {
  const branches = questions.flatMap(({ id }) => (tree.find(id) ? tree.branch(id) : []));
  return [...new Set([...branches, ...claims.flatMap((id) => tree.find(id) ?? [])])];
}

function fingerprintOf(tree: Tree, basis: Basis): string {
  const states = nodesOf(tree, basis).map(({ id, text, claim, reviewed }) => [
    id,
    text,
    claim?.score,
    reviewed,
  ]);
  return hash("sha1", JSON.stringify(states), "base64");
}

export function withBasis(tree: Tree, report: Report, basis: Basis): StoredReport {
  return { ...report, basis: { ...basis, fingerprint: fingerprintOf(tree, basis) } };
}

/** The latest instruction's report, as the map stands after any edits. Null once its questions are all gone. */
export function currentReport(tree: Tree, { basis, ...report }: StoredReport): Report | null {
  if (!basis || basis.fingerprint === fingerprintOf(tree, basis)) return report;
  const questions = basis.questions.flatMap(({ id, status, completion }) => {
    const node = tree.find(id);
    const answer = node && answerTo(tree, node);
    if (!answer) return [];
    const kept = answer.status === "unanswered" ? 0 : Math.min(completion, PARTIAL);
    return [{ answer, completion: answer.status === status ? completion : kept }];
  });
  if (questions.length === 0) return null;
  const nodes = nodesOf(tree, basis);
  const claims = nodes.filter(({ claim }) => claim);
  const gaps = nodes.flatMap(({ gap }) => gap ?? []);
  const current = {
    ...report,
    answers: questions.map(({ answer }) => answer),
    completion: Math.round(questions.reduce((sum, each) => sum + each.completion, 0) / questions.length),
    gaps,
    followUps: followUpsOf(
      gaps.flatMap(({ suggestions }) => suggestions.slice(0, 1)),
      claims,
      report.map,
    ),
  };
  const ending = "The map has changed since, and this is how it stands now.";
  return {
    ...current,
    summary: summaryOf(current, claims, `${count(claims.length, "claim")} on this`, ending),
  };
}
