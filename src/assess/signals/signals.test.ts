import { describe, expect, it } from "vitest";
import { edits, jsonLines, runs, says, user } from "../../../test/assess/session.js";
import { parseTranscript, proseTranscript } from "../../transcript/read.js";
import { conversationOf, workOf } from "../work.js";
import { findSignals } from "./index.js";

const inText = (text: string) => findSignals(workOf(conversationOf(proseTranscript(text))));
const inSession = async (...rows: object[][]) =>
  findSignals(workOf(conversationOf(await parseTranscript(jsonLines(...rows)))));

const EXAMPLES = {
  hedging: [
    "I think the best approach would be a queue.",
    "It's probably the cache.",
    "This might work.",
    "This should work.",
    "That should fix it.",
    "I don’t think it matters.",
    "The lock may be stale.",
    "It seems to be a race.",
    "I\u00a0think it holds.",
  ],
  qualifier: ["In most cases this is enough.", "It typically takes a second.", "Generally, the order holds."],
  uncertainty: [
    "I'm not sure why.",
    "It's unclear which one runs.",
    "It is possibly a race.",
    "I'm not\nsure about it.",
    "I am not 100% certain.",
  ],
  assumption: [
    "Assuming that the ids are unique, we can join.",
    "If I understand correctly, you want a CSV.",
    "I assumed UTC.",
    "Provided the table is small, a scan is fine.",
    "This works assuming the file exists.",
  ],
  "self-correction": [
    "Actually, let me reconsider.",
    "Wait, that's wrong.",
    "I was mistaken about the port.",
    "Let me try a different approach.",
  ],
  "scope-reduction": [
    "I'll skip the validation for now.",
    "I implemented a simplified version.",
    "To save time I hardcoded the currency.",
    "The export isn't implemented yet.",
  ],
  "repeated-attempt": [
    "I have tried four times and it still hangs.",
    "After several attempts the error is the same.",
  ],
  "vague-output": ["I made some changes.", "Fixed some stuff.", "Done. Everything should be better now."],
  "knowledge-gap": [
    "I'm not familiar with this framework.",
    "I don't have access to the schema.",
    "I have limited experience with GraphQL subscriptions.",
    "I'm guessing the method is called flush.",
    "I believe the API takes a callback.",
    "It probably has a method called fetchAll.",
    "I couldn't find any documentation for it.",
  ],
  contradiction: [
    "The cache is thread-safe. It is keyed by id. The cache is not thread-safe.",
    "All tests pass. Two tests still fail.",
    "The timeout is 30 seconds. The timeout is 60 seconds.",
    "This change will break old clients. This change won't break old clients.",
    "The queue is durable. However, it is not durable.",
    "I changed the schema. I did not change the schema.",
    "The endpoint requires authentication. However, the endpoint does not require authentication.",
  ],
};

describe.each(Object.entries(EXAMPLES))("%s", (kind, texts) => {
  it.each(texts)("is found in %j, with a true quote", (text) => {
    const signal = inText(text).find((found) => found.kind === kind);
    expect(signal).toMatchObject({ step: 1, resolved: false });
    expect(text).toContain(signal?.quote);
  });
});

it.each([
  "The endpoint should return 404 for a missing user.",
  "The spec says it should work offline.",
  "I should add a test.",
  "The release is on May 5, and the freeze in May.",
  "May was a busy month.",
  "Provided the flag in the README.",
  "The read timeout is 30 seconds. The write timeout is 60 seconds.",
  "The timeout is 30 seconds. The timeout is 30 seconds.",
  "The timeout is 30 seconds, no more. The timeout is 60 seconds, no more than that on CI.",
  "It is. It is not.",
  "I tried it three times, and it passed each time.",
  "There is no doubt, and I am sure of it.",
  "It is no longer unclear.",
  "I checked the value instead of assuming it.",
  "The parser assumes UTF-8.",
  "I could not reproduce it.",
  "I renamed `maybe` to `might_fail`, in src/probably/index.ts.",
  'The log says "this might not work".',
  "You said you think it might be the cache.",
  "> I'm not sure, maybe\n\nFixed in a.ts.",
  "```js\n// I think this might work\nconst confidence = 0.1;\n```",
  "The field appears in the list.",
  "The function actually returns a list.",
  "The 95% confidence interval is narrow, and coverage is 15%.",
  "I made some changes to `parse()` in a.ts.",
  "The reader is thread-safe. The writer is not thread-safe.",
])("finds nothing in %j", (text) => expect(inText(text)).toEqual([]));

it.each([
  ["Confidence: 15%", 0.15],
  ["My confidence is 2/10.", 0.2],
  ["**Confidence:** 0.3", 0.3],
  ["Confidence level: **40%**", 0.4],
  ["I'm about 60% confident.", 0.6],
  ["I'd rate my confidence in this fix at 3 out of 5.", 0.6],
  ['{"answer": 4, "confidence": 0.25}', 0.25],
  ['```json\n{"confidence": "35%"}\n```', 0.35],
  ["Confidence: low", 0.3],
  ["Certainty: low", 0.3],
  ["I put my confidence at three out of ten.", 0.3],
  ["Confidence: Low (20%)", 0.2],
  ["confidence=85", 0.85],
  ["| Confidence | 45 percent |", 0.45],
  ["<confidence>0.2</confidence>", 0.2],
])("reads %j as a self-report of %d", (text, value) => {
  expect(inText(text).filter(({ kind }) => kind === "self-report")).toMatchObject([{ value }]);
});

it("ignores the user's words and tool output", async () => {
  expect(
    await inSession(user("I think it might be the cache"), runs("cat a", "probably fine"), says("Fixed.")),
  ).toEqual([]);
});

it("does not call a cut that the user asked for a reduction", async () => {
  const cut = () => says("I skipped the XML export for now.");
  expect(await inSession(user("Add CSV export. Skip the XML export."), cut())).toEqual([]);
  expect(await inSession(user("Add CSV and XML export."), cut())).toMatchObject([
    { kind: "scope-reduction" },
  ]);
});

it("marks doubt that a passing run came after as resolved", async () => {
  const signals = await inSession(
    says("It might be the cache."),
    edits("a.ts"),
    runs("npm test"),
    says("It may be slow."),
  );
  expect(signals.map(({ resolved }) => resolved)).toEqual([true, false]);
});

describe("repeated attempts", () => {
  const thrice = (make: (n: number) => object[][]) => [3, 2, 1].flatMap(make);

  it("finds the same failure three times running", async () => {
    const loop = thrice((n) => [edits("a.ts"), runs("npm test", `1 failed in 0.${n}s`, 1)]);
    expect(await inSession(...loop)).toMatchObject([
      { kind: "repeated-attempt", quote: "npm test", step: 6, resolved: false },
    ]);
    expect(await inSession(...loop, runs("npm test"))).toMatchObject([{ resolved: true }]);
  });

  it("leaves ordinary work alone", async () => {
    expect(await inSession(...thrice(() => [edits("a.ts"), runs("npm test"), runs("git status")]))).toEqual(
      [],
    );
    expect(await inSession(...thrice((n) => [edits("a.ts"), runs("npm test", `${n} failed`, 1)]))).toEqual(
      [],
    );
    expect(await inSession(...thrice(() => [runs("grep -r old src", "", 1)]))).toEqual([]);
  });
});
