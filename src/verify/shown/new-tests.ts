import { languageOf } from "../../languages/index.js";
import { isFixturePath, isTestPath } from "../../languages/paths.js";
import { parseSource } from "../../languages/syntax/parse.js";
import { testsOf } from "../../languages/syntax/tests.js";
import type { ChangedFile } from "../change/change.js";
import { createMatcher } from "../oracles/diff/tests/reported.js";
import { TestCode } from "../oracles/diff/tests/test-code.js";
import type { TestCase } from "../oracles/oracle.js";

export interface NewTest {
  code: TestCode;
  /** Its cases in the run on the work. */
  ran: TestCase[];
}

export function holdsTests({ path, after }: ChangedFile): boolean {
  const language = languageOf(path);
  if (!language || after === null || isFixturePath(path)) return false;
  return isTestPath(path) || !!language.tests.inline?.test(after);
}

async function testsIn(path: string, text: string | null): Promise<TestCode[]> {
  const source = text === null ? null : await parseSource(path, text);
  return source ? testsOf(source).map((test) => new TestCode(source, [test.node], test)) : [];
}

/** The tests that the change adds. One that was only moved, renamed or edited is not new. */
export async function newTestsOf(
  files: readonly ChangedFile[],
  reported: readonly TestCase[],
): Promise<NewTest[]> {
  const [old, now]: [TestCode[], TestCode[]] = [[], []];
  for (const file of files) {
    if (holdsTests({ ...file, path: file.oldPath, after: file.before }))
      old.push(...(await testsIn(file.oldPath, file.before)));
    if (holdsTests(file)) now.push(...(await testsIn(file.path, file.after)));
  }
  const known = new Set(old.flatMap(({ title, test }) => [title, test?.body?.text]));
  const added = now.filter(
    ({ title, test }) => test?.body && !known.has(title) && !known.has(test.body.text),
  );
  const tests = new Map(added.map((code) => [code, { code, ran: [] as TestCase[] }]));
  const match = createMatcher(now);
  for (const test of added.length > 0 ? reported : [])
    for (const code of match(test)) tests.get(code)?.ran.push(test);
  return [...tests.values()];
}
