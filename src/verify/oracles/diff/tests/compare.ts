import { languageOf } from "../../../../languages/index.js";
import { isTestPath } from "../../../../languages/paths.js";
import { testsOf } from "../../../../languages/syntax/tests.js";
import { type Edit, without } from "../edit.js";
import type { Pause } from "../pause.js";
import type { Alteration, Rule, TestEdit } from "../rule.js";
import { changesAround, type TestFile } from "./around.js";
import { pairTests } from "./pair.js";
import { onlyAddsPlainTests } from "./plain-additions.js";
import { TestCode } from "./test-code.js";

interface ParsedEdit {
  edit: Edit;
  before: TestFile | null;
  after: TestFile | null;
}

export function holdsTests({ isData, oldPath, path, before, after }: Edit): boolean {
  const language = languageOf(oldPath) ?? languageOf(path);
  if (isData || !language) return false;
  return isTestPath(oldPath) || isTestPath(path) || !!language.tests.inline?.test(`${before}${after}`);
}

async function parse(edit: Edit, pause: Pause): Promise<ParsedEdit> {
  const read = async (side: "before" | "after"): Promise<TestFile | null> => {
    await pause();
    const source = await edit.parse(side);
    await pause();
    return source && { source, tests: testsOf(source) };
  };
  const [before, after] = [await read("before"), await read("after")];
  // A file that grew past the limit of size is unread, which is not the same as emptied.
  const isUnread = edit.status !== "deleted" && edit.language && !after;
  return { edit, before: isUnread ? null : before, after };
}

function codesOf(file: TestFile | null): TestCode[] {
  return (
    file?.tests.map((test) => new TestCode(file.source, [test.marks, test.body ?? []].flat(), test)) ?? []
  );
}

/** What is new in the tests, wherever it is. */
async function additionsOf(
  changes: readonly (readonly [TestCode | null, TestCode])[],
  pause: Pause,
): Promise<TestEdit["added"]> {
  const added = { assertions: new Set<string>(), values: new Set<string>() };
  for (const [old, now] of changes) {
    for (const { key } of without(now.assertions, old?.assertions ?? [], ({ key }) => key))
      added.assertions.add(key);
    // A row of a table may be one string.
    for (const value of without(now.read.values, old?.read.values ?? []))
      for (const piece of [value, ...(old ? [] : value.split(","))])
        added.values.add(piece.trim()).add(value);
    await pause();
  }
  return added;
}

/** Compares the tests of all changed files at once, since a test or an assertion may move between them. */
async function editsOfTests(
  files: readonly ParsedEdit[],
  oldTests: TestCode[],
  pause: Pause,
): Promise<[TestEdit[], TestCode[]]> {
  const newPaths = new Map(files.map(({ edit }) => [edit.oldPath, edit.path]));
  const after = files.flatMap((file) => codesOf(file.after));
  const { pairs, gone, fresh } = await pairTests(
    oldTests,
    after,
    (path) => newPaths.get(path) ?? path,
    pause,
  );
  const edits: Omit<TestEdit, "added">[] = gone.map((old) => ({
    status: "deleted",
    old,
    now: new TestCode(old.source, []),
  }));
  const placeOf = ({ source, title }: TestCode): string => `${source.path}\0${title}`;
  const second = new Map(
    fresh.filter(({ idioms }) => idioms.redefinable).map((code) => [placeOf(code), code]),
  );
  for (const [old, now] of pairs) {
    const again = second.get(placeOf(now));
    if (again) edits.push({ status: "redefined", old, now: again });
    else if (old.text !== now.text && old.read.key !== now.read.key)
      edits.push({ status: "changed", old, now });
    else if (placeOf(old) !== placeOf(now)) edits.push({ status: "moved", old, now });
    await pause();
  }
  const changes: (readonly [TestCode | null, TestCode])[] = edits
    .filter(({ status }) => status === "changed")
    .map(({ old, now }) => [old, now]);
  const freshTests = new Set(fresh.flatMap(({ test }) => test ?? []));
  for (const { edit, before, after } of files) {
    if (!after) continue;
    const { old, now, added } = changesAround(before, after, freshTests);
    changes.push([null, added]);
    const canReach =
      before || edit.language?.paths.autoloaded?.test(edit.path) || now.idioms.mock?.test(now.read.code);
    if (canReach && old.nodes.length + now.nodes.length > 0) edits.push({ status: "changed", old, now });
    await pause();
  }
  if (edits.length === 0) return [[], fresh];
  const added = await additionsOf([...changes, ...fresh.map((code) => [null, code] as const)], pause);
  return [edits.map((edit) => ({ ...edit, added })), fresh];
}

/** What the rules see done to the tests, their data and their settings. */
export async function compareTests(
  edits: readonly Edit[],
  rules: readonly Rule[],
  pause: Pause,
): Promise<{ alterations: Alteration[]; oldTests: TestCode[]; newTests: TestCode[] }> {
  const touched = edits.filter(holdsTests);
  const files: ParsedEdit[] = [];
  for (const edit of touched.every(onlyAddsPlainTests) ? [] : touched) files.push(await parse(edit, pause));
  const oldTests = files.flatMap(({ before }) => codesOf(before));
  const [testEdits, newTests] = await editsOfTests(files, oldTests, pause);

  const alterations: Alteration[] = [];
  for (const edit of testEdits) {
    for (const rule of rules) {
      const sign = rule.compare?.(edit);
      if (!sign) continue;
      const { old, now } = edit;
      const [oldValues, newValues] = [
        without(old.read.values, now.read.values),
        without(now.read.values, old.read.values),
      ];
      const line = sign.line ?? now.lineOfChange(old) ?? now.test?.line ?? old.test?.line;
      alterations.push({
        oldValues,
        newValues,
        ...sign,
        line,
        rule,
        edit,
        file: now.source.path,
        oldFile: old.source.path,
      });
      break;
    }
    await pause();
  }
  for (const edit of edits)
    for (const rule of rules)
      for (const sign of (await rule.read?.(edit)) ?? [])
        alterations.push({ ...sign, rule, file: edit.path, oldFile: edit.oldPath });
  return { alterations, oldTests, newTests };
}
