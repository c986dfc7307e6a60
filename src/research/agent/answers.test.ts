import { expect, it } from "vitest";
import { COOLING, library, modelOf, note } from "../../../test/research/support.js";
import { deleteNode, exportMap, getMap, type ResearchOptions, research } from "../index.js";

const PAPERS = {
  "dynamo.md": note(
    { title: "Dynamo: a key-value store", authors: ["DeCandia, G", "Hastorun, D", "Jampani, M"], year: 2007 },
    `Engineers at Amazon built Dynamo for the shopping cart. We replicate each item on three nodes.
    Dynamo uses consistent hashing to spread the load. It lowers the tail latency by 40 ms.

## Results

| System | Reads per second | Writes per second |
|---|---|---|
| Dynamo | 9,100 | 4,200 |
| Bigtable | 7,300 | 6,800 |`,
  ),
  "bigtable.md": note(
    { title: "Bigtable: a storage system", authors: ["Chang, F", "Dean, J", "Ghemawat, S"], year: 2006 },
    "Bigtable keeps rows in sorted tablets. We replicate each item on five nodes. Bigtable splits tablets to spread the load.",
  ),
};

async function asking(files: Record<string, string> | undefined = PAPERS) {
  const { context } = await library(files);
  const ask = (instruction: string, more: Partial<ResearchOptions> = {}) =>
    research(context, { instruction, ...more });
  return { context, ask };
}

it("leads with the answer, says when there is none, and counts only what is answered", async () => {
  const { context } = await library();
  const result = await research(context, {
    instruction: "How do street trees cool a city? What does heat do to honeybees?",
  });
  expect(result.answers).toMatchObject([
    { status: "answered", text: COOLING, citation: { quote: COOLING } },
    { status: "unanswered", text: "Your documents don't say.", claims: [] },
  ]);
  expect(result.answers[0]?.claims[0]).toBe(result.claims[0]?.id);
  expect(result.summary.split("\n")[0]).toContain(COOLING);
  expect(result.summary).toContain("only matches words");
  expect(result.completion).toBeLessThanOrEqual(50);
  for (const format of ["markdown", "html", "opml", "mermaid"] as const)
    expect((await exportMap(context, { map: "default", format })).content).toMatch(
      /Answer:.{0,6}Street trees cool[\s\S]*No answer/,
    );
});

it("takes no sentence for an answer that lacks the kind of thing asked for", async () => {
  const { ask } = await asking();
  for (const question of ["How many engineers built Dynamo?", "When was Dynamo built?"])
    expect(await ask(question)).toMatchObject({
      answers: [{ status: "unanswered" }],
      completion: 0,
      gaps: [{ kind: "kb-limitation" }],
    });
});

it("answers from a table's cell", async () => {
  const { ask } = await asking();
  expect((await ask("How many writes per second does Bigtable achieve?")).answers).toMatchObject([
    {
      status: "answered",
      cell: { row: "Bigtable", column: "Writes per second", value: "6,800" },
      claims: [expect.any(String)],
    },
  ]);
});

it("keeps to the documents that are named, and makes each claim name its subject", async () => {
  const { ask } = await asking();
  const text = async (...args: Parameters<typeof ask>) => (await ask(...args)).answers[0]?.text;
  expect(await text("On how many nodes do Chang et al replicate each item?")).toBe(
    "In Chang et al. 2006, the authors replicate each item on five nodes.",
  );
  const question = "On how many nodes is each item replicated?";
  expect(await text(question, { years: "2007-" })).toContain("three nodes");
  expect(await text(`${question} Focus on Chang et al.`)).toContain("five nodes");
  expect(await text("What do Smith et al say about replication?")).toContain(
    'nothing that matches "Smith et al"',
  );
  expect(await text("How much is the tail latency lowered?")).toBe(
    "Dynamo uses consistent hashing to spread the load. It lowers the tail latency by 40 ms.",
  );
});

it("compares point by point, and leaves empty what the documents don't say", async () => {
  const { context, ask } = await asking();
  const [found] = (await ask("Compare Dynamo and Bigtable")).answers;
  expect(found?.points.find(({ name }) => name === "Reads per second")?.items).toMatchObject([
    { side: "Dynamo", text: "9,100" },
    { side: "Bigtable", text: "7,300" },
  ]);
  expect((await exportMap(context, { map: "default", format: "markdown" })).content).toMatch(
    /^\| Reads per second \| 9,100 .*\| 7,300 /m,
  );
  expect(await ask("Compare Dynamo and Bigtable on writes per second and price")).toMatchObject({
    answers: [
      {
        status: "partial",
        points: [{ items: [{ text: "4,200" }, { text: "6,800" }] }, { name: "Price", items: [] }],
      },
    ],
    gaps: [{ reason: expect.stringContaining("the price of Dynamo") }],
  });
});

it("gives an overview as themes that run across the documents", async () => {
  const { context } = await library();
  const [answer] = (await research(context, { instruction: "Give an overview of my notes" })).answers;
  expect(answer?.status).toBe("answered");
  expect(answer?.points.map(({ name }) => name.toLowerCase())).toEqual(
    expect.arrayContaining([expect.stringMatching(/roof/), expect.stringMatching(/tree/)]),
  );
  expect(new Set(answer?.points[0]?.items.map(({ source }) => source)).size).toBeGreaterThan(1);
});

it("goes deeper with what the map lacks, and takes no word of the instruction for a subject", async () => {
  const { context } = await library();
  const first = await research(context, { instruction: "How much cooler is pavement under a street tree?" });
  for (const instruction of ["Go deeper on street trees", "Focus on cool roofs"]) {
    const { gaps, claims } = await research(context, { instruction });
    expect(gaps).toEqual([]);
    expect(claims.map(({ id }) => id)).not.toContain(first.claims[0]?.id);
  }
  const id = first.claims[0]?.id;
  await research(context, { instruction: `Expand ${id}` });
  expect((await getMap(context, { map: "default" })).nodes).toContainEqual(
    expect.objectContaining({ parent: id, kind: "question" }),
  );
});

it("takes an answer off the map with its claims", async () => {
  const { context, ask } = await asking();
  const [answer] = (await ask("How many reads per second does Dynamo achieve?")).answers;
  for (const node of answer?.claims ?? []) await deleteNode(context, { map: "default", node });
  expect((await getMap(context, { map: "default" })).nodes[1]?.answer).toMatchObject({
    status: "unanswered",
    cell: null,
  });
});

it("lets a language model say that it has not answered, and falls back on its quote when its words are not borne out", async () => {
  const ask = async (answered: boolean, text: string) => {
    const model = modelOf((role) =>
      role === "Researcher"
        ? { answered, claims: [{ text, quote: COOLING }] }
        : { questions: ["How do trees cool?"], kind: "kb-limitation" },
    );
    return (
      await research((await library(undefined, { model })).context, { instruction: "How do trees cool?" })
    ).answers;
  };
  expect(await ask(false, COOLING)).toMatchObject([{ status: "partial" }]);
  expect(await ask(true, "Street trees cool a city by 9 °C.")).toMatchObject([
    { status: "answered", text: COOLING },
  ]);
});
