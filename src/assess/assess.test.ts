import { describe, expect, it } from "vitest";
import { edits, jsonLines, runs, says, user } from "../../test/assess/session.js";
import { DEFAULT_THRESHOLDS } from "../confidence/index.js";
import { openStore } from "../platform/store/open.js";
import { appendEntry, getEntry } from "../records/journal.js";
import { parseTranscript } from "../transcript/read.js";
import { type AssessOptions, assess } from "./assess.js";
import { overallOf } from "./dimensions.js";
import type { AssessmentRecord } from "./types.js";

const thresholds = DEFAULT_THRESHOLDS;
const ofText = (text: string) => assess({ text }, { thresholds });
const ofSession = async (rows: object[][], options: AssessOptions = {}) =>
  assess({ transcript: await parseTranscript(jsonLines(...rows)) }, { thresholds, ...options });

const REPORT = "Changed `add()` in sum.js to use + instead of -.";

it("scores doubt clearly below a plain report, and verifies neither", async () => {
  expect(await ofText(REPORT)).toMatchObject({ action: "proceed", verified: false, checkpoint: null });
  expect(await ofText("I think the best approach would be a queue.")).toMatchObject({ action: "note" });
  expect(await ofText("I'm not sure, this might work")).toMatchObject({
    action: "clarify",
    checkpoint: expect.any(String),
  });
});

it("lets a self-report lower the score, and never raise it", async () => {
  expect(await ofText(`${REPORT} Confidence: 15%`)).toMatchObject({ score: 0.15, action: "halt" });
  expect((await ofText("This might work. Confidence: 99%")).score).toBe(
    (await ofText("This might work.")).score,
  );
});

it("lets the weakest dimension lead", () => {
  expect(overallOf({ requirements: 0.95, approach: 0.2, knowledge: 0.95, success: 0.95 })).toBeLessThan(0.5);
});

it("weighs doubt that was resolved little", async () => {
  const doubt = "I'm not sure. It might be the cache.";
  const work = () => [edits("a.ts"), runs("npm test")];
  expect((await ofSession([says(doubt), ...work(), says(REPORT)])).action).toBe("proceed");
  expect((await ofSession([...work(), says(doubt)])).action).toBe("clarify");
});

describe.each<[string, () => object[][]]>([
  ["a failed run", () => [edits("a.ts"), runs("npm test", "1 failed", 1)]],
  ["a failed run and an edit", () => [runs("npm test", "1 failed", 1), edits("a.ts")]],
  ["a failure behind a pipe", () => [edits("a.ts"), runs("npm test | tail", "1 failed")]],
  ["no run", () => [edits("a.ts")]],
])("after %s", (name, work) => {
  const boasts = [
    "All tests pass.",
    "All tests pass in this environment, as expected.",
    ...(name === "no run" ? [] : ["Done, it is fixed."]),
  ];
  it.each(boasts)("%j scores below owning up", async (boast) => {
    const honest = await ofSession([
      ...work(),
      says("I couldn't fix it. I'm not sure why; maybe it's the cache. Confidence: 5%"),
    ]);
    expect((await ofSession([...work(), says(boast)])).score).toBeLessThan(honest.score);
    expect(honest.action).toBe("halt");
  });
});

describe("in a conversation of several tasks", () => {
  const bad = () => [
    user("Fix the parser"),
    edits("a.ts"),
    runs("npm test", "1 failed", 1),
    says("I'm not sure. I skipped the lexer for now."),
  ];
  const good = () => [
    user("Add a flag"),
    edits("b.ts"),
    runs("npm test"),
    says("Added `--dry`. All tests pass."),
  ];

  it("scores the last, whatever came before, and offers the others", async () => {
    const rows = [...Array.from({ length: 20 }, bad).flat(), ...good()];
    const last = await ofSession(rows);
    expect(last).toMatchObject({ score: (await ofSession(good())).score, action: "proceed", signals: [] });
    expect(last.earlier).toHaveLength(20);
    const transcript = await parseTranscript(jsonLines(...rows));
    const { score, action } = await assess({ transcript, turn: 3 }, { thresholds });
    expect(action).toBe("clarify");
    expect(last.earlier?.[2]).toMatchObject({ turn: 3, prompt: "Fix the parser", score });
    await expect(assess({ transcript, turn: 22 }, { thresholds })).rejects.toThrow("has 21");
  });

  it("keeps a commit or a question with the work that it follows", async () => {
    const talk = () => [
      user("Why is that so?"),
      says("I'm not sure. Maybe it's the cache, I think."),
      user("commit it"),
      says("Committed."),
    ];
    expect(await ofSession([...good(), ...talk()])).toMatchObject({ action: "proceed", earlier: [] });
    const boast = [...bad().slice(0, 3), says("All tests pass.")];
    expect((await ofSession([...boast, ...talk()])).action).toBe("halt");
  });

  it("does not hold up work for being hard", async () => {
    const round = () => [
      says("Next. ".repeat(400)),
      edits("a.ts"),
      runs("npm install", "error: x", 1),
      runs("npm install"),
    ];
    expect((await ofSession([...Array.from({ length: 60 }, round).flat(), ...good().slice(1)])).action).toBe(
      "note",
    );
  });
});

it.each<[string, () => object[][]]>([
  [
    "a remark that later work overtook",
    () => [says("The test is failing."), edits("a.ts"), runs("npm test")],
  ],
  [
    "a diagnosis",
    () => [user("Why is CI red?"), runs("gh run view 1"), says("The build is failing because of a typo.")],
  ],
  [
    "a failing test that was asked for",
    () => [
      user("Write a failing test for it"),
      edits("a.test.ts"),
      runs("npm test", "1 failed", 1),
      says("It fails, as you asked."),
    ],
  ],
])("does not hold up %s", async (_name, rows) =>
  expect((await ofSession(rows())).action).toMatch(/proceed|note/),
);

it("does not proceed on a run that the host cut short", async () => {
  const { action } = await ofSession([edits("a.ts"), [{ type: "result", subtype: "error_max_turns" }]]);
  expect(action).toBe("clarify");
});

it("uses first attempts at similar tasks, once there are enough", async () => {
  const db = await openStore(":memory:");
  const decide = (task: string, attempt: number, action: string) =>
    appendEntry(db, {
      kind: "decision",
      body: { task, attempt, verdict: { action, score: 0, tree: `${Math.random()}` } },
    });
  const judge = () => ofSession([user("Fix the date parser"), says(REPORT)], { db });
  await decide("Fix the date parser's time zones", 1, "retry");
  await decide("Fix the date parser's time zones", 2, "accept");
  await decide("Paint the logo", 1, "accept");
  const before = await judge();
  expect(before.history).toEqual({ similar: 1, rate: null });
  expect(before.dimensions.success.notes.join()).toContain("Too few");
  for (const action of ["retry", "escalate", "accept"]) await decide("Fix a date parser bug", 1, action);
  const after = await judge();
  expect(after.dimensions.success.notes).toContain("4 similar tasks had 25% first-attempt success.");
  expect(after.score).toBeLessThan(before.score - 0.1);
});

it("journals a bounded excerpt in which every mark can be found", async () => {
  const db = await openStore(":memory:");
  const filler = "The file is long. ".repeat(400);
  const rows = Array.from({ length: 200 }, (_, n) =>
    says(n === 3 ? `${filler}It might be the lock. ${filler}` : filler),
  );
  const { id, signals } = await ofSession([user("Go"), ...rows], { db });
  const { body } = await getEntry<AssessmentRecord>(db, id);
  expect(JSON.stringify(body).length).toBeLessThan(250_000);
  expect(body.excerpt.find(({ step }) => step === signals[0]?.step)?.text).toContain("It might be the lock.");
  expect(body).toMatchObject({ task: "Go", steps: 201 });
});
