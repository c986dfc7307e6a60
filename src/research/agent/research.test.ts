import { expect, it } from "vitest";
import { COOLING, GERMAN, library, modelOf } from "../../../test/research/support.js";
import { makePdf } from "../../../test/support/documents.js";
import { fc } from "../../../test/support/seeded.js";
import { estimateTokens } from "../../platform/budget.js";
import type { LanguageModel } from "../../platform/models/language-model.js";
import { getMap, listMaps, type Progress, research } from "../index.js";

const TREES = "How do street trees cool a city?";
const BEES = "What does heat do to honeybees?";
const wordsIn = (text: string) => text.split(/\s+/).length;

it.each(["Summarize everything", "Tell me more", "research stuff", "What about it?"])(
  "asks what %j means, and makes no map",
  async (instruction) => {
    const { context } = await library();
    expect(await research(context, { instruction })).toMatchObject({
      stoppedBy: "needs-clarification",
      claims: [],
    });
    expect(await listMaps(context)).toEqual([]);
  },
);

it("invents nothing from an empty knowledge base", async () => {
  const model = modelOf(() => ({ questions: [TREES], claims: [{ text: COOLING, quote: COOLING }] }));
  const { context } = await library({}, { model });
  expect(await research(context, { instruction: TREES })).toMatchObject({
    claims: [],
    completion: 0,
    stoppedBy: "kb-limitation",
    gaps: [{ question: TREES, kind: "kb-limitation", reason: "The knowledge base is empty." }],
  });
});

it("finds both kinds of gap in one instruction, and closes the retrievable one with the documents' own term", async () => {
  const events: Progress[] = [];
  const { context } = await library(undefined, { onProgress: (event) => events.push(event) });
  const result = await research(context, { instruction: `What lowers the solar reflectance index? ${BEES}` });
  expect(result.loops[0]?.gaps.map((gap) => gap.kind)).toEqual(["retrievable", "kb-limitation"]);
  expect(result.claims.map((claim) => claim.text)).toContain(
    "Dirt lowers the SRI of a white roof within a few years.",
  );
  expect(result).toMatchObject({ refinements: 1, stoppedBy: "kb-limitation", gaps: [{ question: BEES }] });
  expect(result.gaps[0]?.suggestions.map((line) => line.split(" ")[0])).toEqual(["Add", "Relax", "Accept"]);
  expect(result.loops[1]?.queries).toHaveLength(1);
  expect(events.map(({ role, loop }) => `${role} ${loop}`)).toContain("Researcher 1");
});

it.each([
  ["a spelling", "Does anaemia harm behaviour?", "Anemia harms behavior in most trials."],
  ["a slip", "Does metfromin lower glucose?", "Metformin lowers glucose in most trials."],
  [
    "an everyday word",
    "Does aspirin prevent a heart attack?",
    "Aspirin prevents myocardial infarction in most trials.",
  ],
  [
    "bare initials",
    "Does cognitive behavioural therapy ease insomnia?",
    "CBT eases insomnia in most trials.",
  ],
])("refines past %s", async (_name, instruction, text) => {
  const { context } = await library({ "a.md": text, "b.md": "Bread is baked daily." });
  expect(await research(context, { instruction })).toMatchObject({
    refinements: 1,
    stoppedBy: "complete",
    claims: [{ text }],
  });
});

it("calls one point, repeated, a shortfall", async () => {
  const { context } = await library({ "a.md": COOLING, "b.md": `Bread is baked daily. ${COOLING}` });
  const { gaps, claims } = await research(context, { instruction: "Give an overview of street trees" });
  expect(claims).toHaveLength(1);
  expect(gaps[0]?.reason).toContain("repeat one point");
});

it("pairs findings that disagree in different words", async () => {
  const { context } = await library({
    "a.md": "In a trial of office workers, coffee improved memory on a word list.",
    "b.md": "Among students who sat a night exam, coffee did not improve memory at any dose.",
  });
  const { claims } = await research(context, { instruction: "Does coffee improve memory?" });
  expect(claims.map((claim) => claim.stance)).toEqual(["disputed", "disputed"]);
  const [first, second] = (await getMap(context, { map: "default" })).nodes.filter((node) => node.claim);
  expect(first).toMatchObject({ counterTo: second?.id, parent: second?.parent, unreviewed: true });
});

it("names scanned pages and other languages, at ingest and in the gap", async () => {
  const pdf = makePdf([[["Heat builds up in the streets of a dense city.", 60, 100]], "scan"]);
  const { context, added } = await library({ "heat.pdf": pdf, "bienen.md": GERMAN });
  expect(added.skipped).toMatchObject([{ reason: expect.stringMatching(/page 2/i) }]);
  const { gaps } = await research(context, { instruction: BEES });
  expect(gaps[0]?.reason).toMatch(/bienen\.md.*heat\.pdf \(page 2\)/);
});

it("applies what it has when it is cancelled", async () => {
  const stop = new AbortController();
  const { context } = await library(undefined, {
    signal: stop.signal,
    onProgress: ({ role }) => role === "RePlanner" && stop.abort(),
  });
  const result = await research(context, { instruction: `${TREES} What do cool roofs cost?` });
  expect(result).toMatchObject({ stoppedBy: "cancelled", gaps: [{ question: "What do cool roofs cost?" }] });
  expect((await getMap({ db: context.db }, { map: "default" })).claims).toBeGreaterThan(0);
});

it("stops at the budget without a model too, and says so", async () => {
  const { context } = await library();
  const result = await research(context, { instruction: `${TREES} ${BEES}`, maxTokens: 120 });
  expect(result).toMatchObject({ stoppedBy: "budget", summary: expect.stringContaining("partial") });
  expect(result.tokens).toBeLessThanOrEqual(120);
  expect(result.claims.length).toBeGreaterThan(0);
});

/** Always wants another loop. With `fruitful` each loop also brings a claim, though not the answer. */
function insatiable(fruitful: boolean) {
  const quotes = [
    "Cool roofs reflect sunlight, so the rooms below them need less air conditioning.",
    "A cool roof helps most on a low building with poor insulation.",
    "Dirt lowers the SRI of a white roof within a few years.",
    "Washing the roof restores most of the lost SRI.",
  ];
  let loop = 0;
  return modelOf((role) => {
    if (role === "FrontDesk") return { questions: ["What do cool roofs do to honeybees and wasps?"] };
    if (role === "RePlanner") return { kind: "retrievable", queries: [`cool roof SRI ${++loop}`] };
    return { claims: fruitful ? [{ text: quotes[loop], quote: quotes[loop] }] : [] };
  });
}

it("stops at the cap, applies the best results and says so", async () => {
  const { context } = await library(undefined, { model: insatiable(true) });
  const result = await research(context, { instruction: "cool roofs", ...{ maxRefinements: 9 } });
  expect(result).toMatchObject({ stoppedBy: "loop-cap", refinements: 3, gaps: [{ kind: "retrievable" }] });
  expect(result.summary).toContain("cap of 3 refinements was reached");
  expect(result.claims).toHaveLength(4);
});

it("stops when a loop adds nothing", async () => {
  const { context } = await library(undefined, { model: insatiable(false) });
  expect(await research(context, { instruction: "cool roofs" })).toMatchObject({
    stoppedBy: "kb-limitation",
    refinements: 1,
  });
});

it("warns when a server cuts a prompt in silence", async () => {
  const long = (n: number) => `Trees cool streets. ${`This is the ${n}th of the notes. `.repeat(100)}`;
  const model: LanguageModel = {
    name: "cramped",
    complete: async ({ prompt }) => ({
      status: "done",
      text: '{"questions":["Do trees cool streets?"],"claims":[]}',
      usage: { inputTokens: Math.min(1024, prompt.length >> 2), outputTokens: 9 },
      cutShort: false,
    }),
  };
  const { context } = await library(Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.md`, long(n)])), {
    model,
  });
  expect((await research(context, { instruction: "Do trees cool streets?" })).warnings.join()).toContain(
    "read only 1024 tokens",
  );
});

it("keeps to the cap, the budgets and the summary's length, whatever the model does", async () => {
  const { context } = await library();
  const sentences = (await research(context, { instruction: `${TREES} What do cool roofs do?` })).claims.map(
    (claim) => claim.text,
  );
  const text = fc.oneof(
    fc.constantFrom(...sentences, BEES, "cool roofs and wasps", "trees ".repeat(90)),
    fc.lorem({ maxCount: 9 }),
  );
  const reply = fc.oneof(
    {
      weight: 8,
      arbitrary: fc
        .record({
          questions: fc.array(text, { maxLength: 10 }),
          kind: fc.constantFrom("retrievable", "retrievable", "retrievable", "kb-limitation"),
          queries: fc.array(text, { minLength: 1, maxLength: 10 }),
          claims: fc.array(
            text.chain((t) => fc.record({ text: fc.constant(t), quote: fc.oneof(fc.constant(t), text) })),
            { maxLength: 2 },
          ),
        })
        .map((value) => JSON.stringify(value)),
    },
    {
      weight: 1,
      arbitrary: fc.oneof(fc.json(), fc.string(), fc.constantFrom("provider-error", "timed-out")),
    },
  );
  const endings = new Set<string>();
  let run = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.infiniteStream(reply),
      fc.oneof(fc.nat(9000), fc.constant(1e6)),
      fc.integer({ min: 500, max: 9000 }),
      fc.boolean(),
      fc.boolean(),
      async (replies, total, perOperation, reports, eager) => {
        let billed = 0;
        const endless = insatiable(true);
        const model: LanguageModel = {
          name: "arbitrary",
          async complete(request) {
            const { system, prompt, maxOutputTokens } = request;
            const usage = { inputTokens: estimateTokens(system + prompt), outputTokens: maxOutputTokens };
            expect(usage.inputTokens + maxOutputTokens).toBeLessThanOrEqual(perOperation);
            const wish = await endless.complete(request);
            const answer = eager && wish.status === "done" ? wish.text : replies.next().value;
            if (answer === "provider-error" || answer === "timed-out")
              return { status: answer, error: "down" };
            if (reports) billed += usage.inputTokens + maxOutputTokens;
            return { status: "done", text: answer, usage: reports ? usage : null, cutShort: false };
          },
        };
        const result = await research(
          { ...context, model, limits: { total, perOperation } },
          { instruction: `${BEES} Do cool roofs or trees help wasps?`, map: `m${run++}` },
        );
        endings.add(result.stoppedBy);
        expect(result.refinements).toBeLessThanOrEqual(3);
        expect(billed).toBeLessThanOrEqual(result.tokens);
        expect(result.tokens).toBeLessThanOrEqual(total);
        expect(wordsIn(result.summary)).toBeLessThan(300);
        expect([1, 2, 3]).toContain(result.followUps.length);
      },
    ),
    { numRuns: 60 },
  );
  expect([...endings]).toEqual(expect.arrayContaining(["budget", "loop-cap", "kb-limitation"]));
});
