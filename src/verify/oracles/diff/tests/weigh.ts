import { parseSource } from "../../../../languages/syntax/parse.js";
import { testsOf } from "../../../../languages/syntax/tests.js";
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import type { OracleContext, RaisedFinding, Subject } from "../../oracle.js";
import { type Edit, without } from "../edit.js";
import type { Pause } from "../pause.js";
import type { Alteration, Outcome, Ruling } from "../rule.js";
import { type Comparison, compareRuns, inCopy, only } from "../scratch-run.js";
import { sentenceOf } from "../wording.js";
import { oldSuite } from "./old-suite.js";
import { outcomesOf, testOf } from "./outcomes.js";
import { type Product, readProduct } from "./product.js";
import { createMatcher } from "./reported.js";
import { isRemoval, rule } from "./ruling.js";
import { TestCode } from "./test-code.js";

interface Work {
  edits: readonly Edit[];
  oldTests: readonly TestCode[];
  context: OracleContext;
  pause: Pause;
}

const MAX_FILES_READ = 10;

/** Runs the old tests against the new code: only the files in question, unless something shared is among them. */
async function runOldTests(
  alterations: readonly Alteration[],
  { edits, oldTests, context }: Work,
): Promise<Comparison | null> {
  const settings = new Set(
    alterations.filter(({ rule }) => rule.kind === "settings-changed").map(({ file }) => file),
  );
  const swaps = await oldSuite(edits, settings);
  if (swaps.length === 0) return null;
  const withTests = new Set(oldTests.map(({ source }) => source.path));
  const isLocal = alterations.every(({ edit, oldFile }) => edit && withTests.has(oldFile));
  const deleted = new Set(swaps.filter(({ work }) => work === null).map(({ path }) => path));
  const kept = alterations.map(({ file }) => file).filter((file) => !deleted.has(file));
  context.progress("Running the old tests against the new code");
  return compareRuns(context, swaps, {
    tried: isLocal ? alterations.map(({ oldFile }) => oldFile) : undefined,
    work: isLocal && kept.length > 0 ? kept : undefined,
    alwaysControl: settings.size > 0,
  });
}

/** The tests of unchanged files in which one fails. */
async function otherTests(runs: Comparison | null, { edits, context }: Work): Promise<TestCode[]> {
  const files = new Set(runs?.failures.flatMap(({ file }) => file ?? []));
  for (const { oldPath } of edits) files.delete(oldPath);
  const read = [...files].slice(0, MAX_FILES_READ).map(async (file) => {
    const source = await parseSource(file, (await context.change.read("base", file)) ?? "");
    return source ? testsOf(source).map((test) => new TestCode(source, [test.node], test)) : [];
  });
  return (await Promise.all(read)).flat();
}

function subjectOf(alteration: Alteration, { failing, lost, code }: Outcome, product: Product): Subject {
  const { edit, oldValues = [], newValues = [], identifiers } = alteration;
  const own = edit?.old.test?.name;
  const about = isRemoval(alteration)
    ? { identifiers: [...wordsIn(code)].filter((word) => product.removed.has(word)) }
    : identifiers
      ? { identifiers }
      : product.reachedBy(code);
  const tests = own !== undefined ? [own] : failing.length > 0 ? failing : lost;
  return { tests, oldValues, newValues, inputs: without(edit?.old.read.values ?? [], oldValues), ...about };
}

/** Turns alterations into findings. A run of the old tests sets the severity. */
export async function weighAlterations(
  alterations: readonly Alteration[],
  work: Work,
): Promise<RaisedFinding[]> {
  if (alterations.length === 0) return [];
  const { context, pause } = work;
  const runs = await runOldTests(alterations, work);
  const match = createMatcher([...work.oldTests, ...(await otherTests(runs, work))]);
  const outcomes = outcomesOf(alterations, runs, match);
  const isClear = [...outcomes.values()].every(({ status }) => status === "passes");
  const product = await readProduct(isClear ? [] : work.edits, pause);

  // Taking out the code is no way to mend its failing test.
  const removals = alterations.filter(isRemoval);
  const base =
    product.removed.size > 0 && removals.length > 0
      ? await inCopy(context, "base", (scratch) =>
          scratch.runTests(only(removals.map(({ oldFile }) => oldFile))),
        )
      : null;
  const failedBefore = new Set(base?.tests.filter(({ status }) => status === "failed").flatMap(match));

  const findings: RaisedFinding[] = [];
  for (const [alteration, outcome] of outcomes) {
    await pause();
    const ruling: Ruling | undefined = rule(
      alteration,
      outcome,
      product,
      failedBefore.has(testOf(alteration) as TestCode),
    );
    if (!ruling) continue;
    const {
      rule: { kind },
      edit,
      file,
      line = 1,
      what,
    } = alteration;
    findings.push({
      kind: ruling.kind ?? kind,
      severity: ruling.severity,
      file,
      line,
      message: `${sentenceOf(edit?.old.test?.name, what)} ${ruling.why}`.trim(),
      subject: subjectOf(alteration, outcome, product),
    });
  }
  return findings;
}
