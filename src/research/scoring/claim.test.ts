import { expect, it } from "vitest";
import { GERMAN, library, note } from "../../../test/research/support.js";
import { scoreClaim } from "../index.js";
import { missingNumbers } from "./numbers.js";
import { tidy } from "./statements.js";

const CLAIM = "Exercise lowers blood pressure in adults.";
const FILLERS = [
  "Volunteers cycled through the winter in a gymnasium.",
  "Nurses recorded readings at home every morning.",
  "A cohort of postal workers was followed for years.",
];
const paper = (n: number, text = CLAIM, metadata = {}) =>
  note({ doi: `10.1000/${n}`, ...metadata }, `${FILLERS[n]} ${text}`);

async function score(texts: string[], text = CLAIM) {
  const { context } = await library(
    Object.fromEntries(texts.map((content, index) => [`${index}.md`, content])),
  );
  return scoreClaim(context, { text });
}

it.each<[string, string[], string, string]>([
  ["one strong source", [paper(0, CLAIM, { type: "review" })], "solid", "supported"],
  ["two weaker sources", [`${FILLERS[0]} ${CLAIM}`, `${FILLERS[1]} ${CLAIM}`], "solid", "supported"],
  ["two papers", [paper(0), paper(1)], "well-supported", "supported"],
  ["two versions of one work", [paper(0), paper(1, CLAIM, { doi: "10.1000/0" })], "solid", "supported"],
  [
    "three copies of one text",
    [paper(0), paper(0, CLAIM, { doi: "10.1000/x" }), `${FILLERS[0]} ${CLAIM}`],
    "solid",
    "supported",
  ],
  ["a retracted paper", [paper(0, CLAIM, { retracted: true })], "flagged", "unsupported"],
  ["a denial", [paper(0, "Exercise does not lower blood pressure in adults.")], "flagged", "contradicted"],
  ["the other direction", [paper(0, "Exercise raised blood pressure in adults.")], "flagged", "contradicted"],
  [
    "two for and one against",
    [paper(0), paper(1), paper(2, "Exercise didn't lower blood pressure in adults.")],
    "flagged",
    "disputed",
  ],
  [
    "a denial of something else",
    [paper(0, "Exercise lowers blood pressure in adults, but diet does not.")],
    "solid",
    "supported",
  ],
  ["a like word", [paper(0, "Exercise reduced blood pressure in adults.")], "solid", "supported"],
  [
    "a study's aim",
    [paper(0, "We tested whether exercise lowers blood pressure in adults.")],
    "flagged",
    "unsupported",
  ],
  ["another subject", [paper(0, "Fasting lowers cholesterol in adults.")], "flagged", "unsupported"],
  ["nothing", [], "flagged", "unsupported"],
])("scores a claim backed by %s", async (_name, texts, band, stance) => {
  const result = await score(texts);
  expect(result).toMatchObject({ band, stance, level: 1 });
  for (const { quote, passage } of result.citations) {
    expect(texts.join()).toContain(quote);
    expect(passage).toContain(quote);
  }
});

it("marks down a claim that is broader than its passage", async () => {
  const [exact, sweeping] = [
    await score([paper(0)]),
    await score([paper(0)], "Exercise always lowers blood pressure in all adults."),
  ];
  expect(sweeping.parts.specificity).toBeLessThan(exact.parts.specificity - 20);
  expect(sweeping.score).toBeLessThan(65);
});

it("never supports a number that the passage lacks", async () => {
  const texts = [paper(0, "Exercise lowers blood pressure by 5 points in adults.")];
  expect((await score(texts, "Exercise lowers blood pressure by five points in adults.")).stance).toBe(
    "supported",
  );
  expect((await score(texts, "Exercise lowers blood pressure by 15 points in adults.")).stance).toBe(
    "contradicted",
  );
  expect((await score([paper(0)], "Exercise lowers blood pressure in 80% of adults.")).stance).toBe(
    "unsupported",
  );
});

it("gives coverage for either side, and none off the subject", async () => {
  expect(
    (await score([paper(0, "Exercise does not lower blood pressure in adults.")])).coverage,
  ).toBeGreaterThan(0.8);
  expect(await score([paper(0)], "Volcanoes erupt.")).toMatchObject({ coverage: 0, score: 0, citations: [] });
});

it("takes no stance on a language that it cannot judge, and says so", async () => {
  const result = await score([GERMAN], "Die Honigbiene leidet unter der Hitze in der Stadt.");
  expect(result).toMatchObject({
    stance: "unsupported",
    citations: [],
    reason: expect.stringContaining("another language"),
  });
});

it.each([
  ["1,200 people and 0.50 g", "1200 people and .5 g", []],
  ["a 5% rise", "a 15% or 5.5% rise", [5]],
  ["IL-6 and p53 rose", "no figures", []],
])("compares the numbers of %s with %s", (claim, passage, missing) => {
  expect(missingNumbers(claim, passage).map(({ value }) => value)).toEqual(missing);
});

it.each([
  ["CONCLUSIONS However, we found that mRNA decays (Survey et al., 2020).", "mRNA decays."],
  ["Thus, sleep helps [3, 4] (see Table 2).", "Sleep helps."],
  ["Some styles use numbers, such as “[3]”.", "Some styles use numbers, such as “[3]”."],
  ["Our results suggest that sleep helps (p < 0.05).", "Our results suggest that sleep helps (p < 0.05)."],
])("tidies %s", (sentence, claim) => {
  expect(tidy(sentence)).toBe(claim);
});

it.each([
  ["Dynamo stores 81.1M keys [4].", "supported"],
  ["Dynamo stores about 80 million keys (Lo et al., 2020).", "supported"],
  ["Dynamo stores 8.1M keys.", "contradicted"],
  ["Dynamo outperforms Bigtable.", "supported"],
  ["Bigtable outperforms Dynamo.", "unsupported"],
  ["Dynamo outperforms Spanner.", "unsupported"],
  ["Dynamo runs on phones.", "unsupported"],
  ["Caching is useless for writes.", "unsupported"],
])("takes %j as %s", async (text, stance) => {
  const source = `Dynamo stores 81.1M keys, and has indexes for 8.1M documents. Dynamo outperforms Bigtable.
    Dynamo might run on phones. It is often claimed that caching is useless for writes.`;
  expect((await score([source], text)).stance).toBe(stance);
});

it.each([
  [
    "another system's figure",
    "Dynamo keeps 3 replicas of each record on disk.",
    "Bigtable keeps 5 replicas of each record on disk.",
  ],
  [
    "another paper's own figure",
    "Our system keeps 3 replicas of each record.",
    "Our system keeps 5 replicas of each record.",
  ],
  [
    "a view that is set up to be rejected",
    CLAIM,
    "Smith argued that exercise does not lower blood pressure in adults. This is wrong.",
  ],
])("sees no dispute in %s", async (_what, claim, other) => {
  expect((await score([claim, other], claim)).stance).toBe("supported");
});

it("sees a dispute over one thing's figure", async () => {
  const claim = "Dynamo keeps 3 replicas of each record.";
  expect(await score([claim, claim.replace("3", "5")], claim)).toMatchObject({
    stance: "disputed",
    facts: [{ number: { claimed: "3", found: "5" } }],
  });
});
