import { languageOf } from "../../../../languages/index.js";
import { isTestPath } from "../../../../languages/paths.js";
import { testsOf } from "../../../../languages/syntax/tests.js";
import { pause } from "../../../../platform/pause.js";
import { without } from "../../lists.js";
import type { Edit } from "../edit.js";
import type { Additions, TestEdit } from "../rule.js";
import { changesAround, type TestFile } from "./around.js";
import { pairTests } from "./pair.js";
import { onlyAddsPlainTests } from "./plain-additions.js";
import { TestCode } from "./test-code.js";

export interface TestChanges {
  edits: TestEdit[];
  /** Every test of the changed files as it was, and those that the base did not have in any form. */
  oldTests: TestCode[];
  newTests: TestCode[];
}

export function holdsTests({ isData, oldPath, path, before, after }: Edit): boolean {
  const language = languageOf(oldPath) ?? languageOf(path);
  if (isData || !language) return false;
  return isTestPath(oldPath) || isTestPath(path) || !!language.tests.inline?.test(`${before}${after}`);
}

function codesOf(file: TestFile | null): TestCode[] {
  return file?.tests.map((one) => new TestCode(file.source, [one.marks, one.body ?? []].flat(), one)) ?? [];
}

function noteAdditions({ assertions, values }: Additions, now: TestCode, old?: TestCode): void {
  for (const { key } of without(now.assertions, old?.assertions ?? [], ({ key }) => key))
    assertions.set(key, now);
  // A row of a table may be one string.
  for (const value of without(now.read.values, old?.read.values ?? []))
    for (const piece of old ? [value] : [value, ...value.split(/, ?/)]) values.add(piece);
}

/** Compares the tests of all changed files at once, since a test or an assertion may move between them. */
export async function compareTests(all: readonly Edit[], signal?: AbortSignal): Promise<TestChanges> {
  const touched = all.filter(holdsTests);
  const files: { edit: Edit; before: TestFile | null; after: TestFile | null }[] = [];
  for (const edit of touched.every(onlyAddsPlainTests) ? [] : touched) {
    const read = async (side: "before" | "after"): Promise<TestFile | null> => {
      const source = await edit.parse(side);
      await pause(signal);
      return source && { source, tests: testsOf(source) };
    };
    const [before, after] = [await read("before"), await read("after")];
    // A file that grew past the limit of size is unread, which is not the same as emptied.
    if (after || edit.status === "deleted" || !edit.language) files.push({ edit, before, after });
  }
  const oldTests = files.flatMap(({ before }) => codesOf(before));
  const nowTests = files.flatMap(({ after }) => codesOf(after));
  const { pairs, gone, fresh } = await pairTests(oldTests, nowTests, touched, signal);

  const added: Additions = { assertions: new Map(), values: new Set() };
  const edits: TestEdit[] = [];
  const note = (status: TestEdit["status"], old: TestCode, now: TestCode): void => {
    edits.push({ status, old, now, added });
    if (status === "changed" && now.test) noteAdditions(added, now, old);
  };
  const placeOf = ({ source, title }: TestCode): string => `${source.path}\0${title}`;
  const second = new Map(fresh.filter(({ idioms }) => idioms.redefinable).map((one) => [placeOf(one), one]));
  for (const old of gone) note("deleted", old, new TestCode(old.source, []));
  for (const [old, now] of pairs) {
    const again = second.get(placeOf(now));
    if (again) note("redefined", old, again);
    else if (old.text !== now.text && old.read.key !== now.read.key) note("changed", old, now);
    else if (placeOf(old) !== placeOf(now)) note("moved", old, now);
    await pause(signal);
  }
  const [freshTests, novel] = [new Set(fresh.flatMap(({ test }) => test ?? [])), [...fresh]];
  for (const { edit, before, after } of files) {
    if (!after) continue;
    const { old, now, added } = changesAround(before, after, freshTests);
    const isLoaded = before || edit.language?.paths.autoloaded?.test(edit.path);
    const canReach = isLoaded || now.idioms.mock?.test(now.read.code);
    if (canReach && old.nodes.length + now.nodes.length > 0) note("changed", old, now);
    novel.push(added);
  }
  for (const code of edits.length > 0 ? novel : []) {
    noteAdditions(added, code);
    await pause(signal);
  }
  return { edits, oldTests, newTests: fresh };
}
