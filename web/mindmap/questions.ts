import type { Answer, MapNode } from "../../src/server/schemas/maps.js";

/** What stands under a question, apart from further questions and theirs. Parents come first in `nodes`. */
export function ownNodes(nodes: readonly MapNode[], question: MapNode): MapNode[] {
  const branch = new Set<string | null>([question.id]);
  return nodes.filter(({ id, parent, kind }) => kind !== "question" && branch.has(parent) && branch.add(id));
}

/** The first release kept no answers, only claims on the subject. */
export function answerOf({ answer, text: question }: MapNode, claims: number): Answer {
  const blank = { question, claims: [], phrase: null, cell: null, citation: null, sides: [], points: [] };
  if (answer) return answer;
  return claims > 0
    ? { ...blank, status: "partial", text: "These claims are on its subject. Ask it again for an answer." }
    : { ...blank, status: "unanswered", text: "No claim on the map speaks to it." };
}
