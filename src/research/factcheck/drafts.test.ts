import { expect, it } from "vitest";
import { library, note } from "../../../test/research/support.js";
import { describeStores } from "../../../test/support/stores.js";
import { checkDraft, exportDraft, rewordSentence, undoRewording } from "./check-draft.js";
import { getDraft, keepDraft, listDrafts } from "./drafts.js";
import { rewordSource } from "./rewordings.js";

const SOURCES = {
  "otters.md": note({ author: "Lo, Kyle", year: 2020 }, "Otters eat 12 urchins a day. Otters sleep in kelp."),
  "owls.md": "Owls hunt mice at night.",
};
const TEXT =
  "Otters eat **40** urchins a day.[^1] Owls hunt mice at night.\n\nOtters sleep in kelp.\n\n[^1]: Lo, K. (2020).\n";

describeStores("a kept draft", (store) => {
  async function kept() {
    const { context } = await library(SOURCES, { db: store.db, by: "ann" });
    const { id } = await keepDraft(context, { name: "draft.md", bytes: Buffer.from(TEXT) });
    const verdicts = async () =>
      (await getDraft(context, { id })).check?.claims.map(({ verdict }) => verdict);
    return { context, id, verdicts };
  }

  it("checks a reworded sentence against what it cited, gives it back in its markup, and takes it back", async () => {
    const { context, id, verdicts } = await kept();
    await checkDraft(context, { id });
    expect(await verdicts()).toEqual(["number-differs", "supported", "supported"]);
    const change = {
      id,
      paragraph: 0,
      start: 0,
      from: "Otters eat 40 urchins a day.",
      to: "Otters eat 12 urchins a day.",
    };

    const { check } = await rewordSentence(context, change);

    expect(check?.claims[0]).toMatchObject({
      verdict: "supported",
      cites: [{ docs: [expect.stringContaining("otters")] }],
    });
    expect(await exportDraft(context, { id })).toMatchObject({ text: TEXT.replace("40", "12"), left: [] });
    await expect(rewordSentence(context, change)).rejects.toMatchObject({ code: "conflict" });
    await undoRewording(context, { id });
    expect(await verdicts()).toEqual(["number-differs", "supported", "supported"]);
  });

  it("keeps what a stopped check had done, goes on from there, and is its author's alone", async () => {
    const { context, id, verdicts } = await kept();
    const stop = new AbortController();
    const all: typeof store.db.all = (sql, params) => {
      if (String(params).includes("kelp")) stop.abort();
      return store.db.all(sql, params);
    };
    await checkDraft({ ...context, db: { ...store.db, all }, signal: stop.signal }, { id });
    expect((await getDraft(context, { id })).check).toMatchObject({ unchecked: 1, claims: [{}, {}] });
    const steps: string[] = [];
    await checkDraft({ ...context, onProgress: ({ message }) => steps.push(message) }, { id });
    expect(steps[1]).toBe("Checking sentence 3 of 3");
    expect(await verdicts()).toHaveLength(3);

    const ben = { ...context, by: "ben" };
    expect(await listDrafts(ben, {})).toEqual([]);
    await expect(getDraft(ben, { id })).rejects.toMatchObject({ code: "not-found" });
  });
});

it.each([
  [
    "a link",
    "See [the trial](a.md) for\nall of it.",
    "See the trial for all of it.",
    "See the trial for some of it.",
    "See [the trial](a.md) for\nsome of it.",
  ],
  [
    "an insertion",
    "Trees *cool* streets.",
    "Trees cool streets.",
    "Trees can cool streets by day.",
    "Trees can *cool* streets by day.",
  ],
  [
    "a command",
    "Trees \\emph{always} cool.",
    "Trees always cool.",
    "Trees often cool.",
    "Trees \\emph{often} cool.",
  ],
  [
    "CRLF",
    "A.\r\nTrees cool\r\nall streets.",
    "Trees cool all streets.",
    "Trees cool most streets.",
    "A.\r\nTrees cool\r\nmost streets.",
  ],
  [
    "a change across markup",
    "Trees **really do** cool.",
    "Trees really do cool.",
    "Trees really.",
    undefined,
  ],
  [
    "a sentence that is not found",
    "Trees &amp; grass cool.",
    "Trees & grass cool.",
    "Trees cool.",
    undefined,
  ],
])("rewords a file with %s, or leaves it as it is", (_, source, from, to, expected) => {
  const rewording = { paragraph: 0, start: 0, line: 1, from, to };
  expect(rewordSource(source, [rewording])).toEqual({
    text: expected ?? source,
    left: expected ? [] : [rewording],
  });
});
