// The first run takes about 8 minutes on one core. The models' outputs are kept, and later runs take seconds.
import { openStore } from "../src/platform/store/open.js";
import { addContent, type ResearchContext, research } from "../src/research/index.js";
import { markdownTable } from "./measure.js";
import { cachedModels } from "./research/cached-models.js";
import { holds, loadQasper, type Trial } from "./research/qasper.js";
import { share } from "./research/quality.js";

async function ask(context: ResearchContext, trials: readonly Trial[]) {
  const outcomes = [];
  for (const { paper, question, answers } of trials) {
    const result = await research(context, {
      kb: `${paper}`,
      map: crypto.randomUUID(),
      instruction: question,
    });
    const [first] = result.answers;
    const quotes = result.claims.flatMap(({ id, citations }) =>
      first?.claims.includes(id) ? citations.slice(0, 1) : [],
    );
    outcomes.push({
      fitted: paper % 2 === 0,
      first: holds(answers, first?.citation?.quote ?? ""),
      among: quotes.some(({ quote }) => holds(answers, quote)),
      unanswered: result.answers.length > 0 && result.answers.every(({ status }) => status === "unanswered"),
      sure: result.completion >= 85,
    });
  }
  return outcomes;
}

export default async function measure(): Promise<string> {
  const { papers, answerable, ofOthers, leftOpen } = loadQasper();
  const words = { db: await openStore(":memory:") };
  for (const [kb, { text }] of papers.entries())
    await addContent(words, { kb: `${kb}`, files: [{ name: "paper.txt", bytes: Buffer.from(text) }] });
  const columns: string[][] = [];
  for (const context of [words, { ...words, local: await cachedModels() }]) {
    const sets = [await ask(context, answerable), await ask(context, ofOthers), await ask(context, leftOpen)];
    for (const fitted of "local" in context ? [undefined, true, false] : [undefined]) {
      const [asked = [], other = [], open = []] = sets.map((set) =>
        set.filter((each) => each.fitted === (fitted ?? each.fitted)),
      );
      const flags = [
        asked.map(({ first }) => first),
        asked.map(({ among }) => among),
        asked.map(({ unanswered }) => unanswered),
        asked.map(({ first, sure }) => !first && sure),
        other.map(({ unanswered }) => unanswered),
        open.map(({ unanswered }) => unanswered),
      ];
      columns.push(flags.map(share));
    }
  }
  const rows = [
    ["Answer first", "60%"],
    ["Answer among its claims", ""],
    ["Answerable, yet called unanswered", ""],
    ["Missed, yet completion of 85 or more", "10% at most"],
    ["Another paper's question called unanswered", "85%"],
    ["An open question on its own subject called unanswered", "85%"],
  ].map(([label = "", target = ""], at) => [label, ...columns.map((column) => column[at] ?? ""), target]);
  return `## Answers

QASPER (Dasigi and colleagues, 2021), as selected for L-Eval: ${papers.length} papers, each a knowledge base by itself. The first four rows are of the ${answerable.length} distinct questions for which one sentence has 80% of the words of an answer that QASPER's annotators gave. The answer is first when the sentence that it cites is such a one, so a right answer in other words counts as a miss. Which papers leave a question unanswered is model-labelled, and the last row's questions are model-written.

Level 2's weights were fitted on the even-numbered papers alone. The choice of models and of features was made with errors on all the papers in view, so the odd ones are not wholly unseen either. Level 1's rules were written with all of the papers in view.

${markdownTable(["Measure", "Level 1", "Level 2", "Its fitted papers", "Its other papers", "Target"], rows)}
`;
}
