import { parseSource } from "../../../../languages/syntax/parse.js";
import { testsOf } from "../../../../languages/syntax/tests.js";
import { pause } from "../../../../platform/pause.js";
import { without } from "../../lists.js";
import type { RaisedFinding, Subject } from "../../oracle.js";
import { sentenceOf } from "../../wording.js";
import type { Alteration, Inspection, Outcome } from "../rule.js";
import { type Comparison, compareRuns, inCopy, only } from "../scratch-run.js";
import { oldSuite } from "./old-suite.js";
import { outcomesOf } from "./outcomes.js";
import { type Product, readProduct } from "./product.js";
import { createMatcher } from "./reported.js";
import { isRemoval, removedWith, rulingOn } from "./ruling.js";
import { TestCode } from "./test-code.js";

const MAX_FILES_READ = 10;

/** Runs the old tests against the new code: only the files in question, unless something shared is among them. */
async function runOldTests(all: readonly Alteration[], work: Inspection): Promise<Comparison | null> {
  const settings = all.filter(({ rule }) => rule.kind === "settings-changed").map(({ file }) => file);
  const swaps = await oldSuite(work.edits, settings);
  if (swaps.length === 0) return null;
  const withTests = new Set(work.oldTests.map(({ source }) => source.path));
  const isLocal = all.every(({ edit, oldFile }) => edit && withTests.has(oldFile));
  const deleted = new Set(swaps.filter((swap) => swap.work === null).map(({ path }) => path));
  const kept = all.map(({ file }) => file).filter((file) => !deleted.has(file));
  const files = isLocal ? { tried: all.map(({ oldFile }) => oldFile), work: kept } : {};
  work.context.progress("Running the old tests against the new code");
  return compareRuns(work.context, swaps, { ...files, mayLoseTests: settings.length > 0 });
}

/** The tests of unchanged files in which one fails. */
async function otherTests(runs: Comparison | null, { edits, context }: Inspection): Promise<TestCode[]> {
  const files = new Set(runs?.failures.flatMap(({ file }) => file ?? []));
  for (const { oldPath } of edits) files.delete(oldPath);
  const read = [...files].slice(0, MAX_FILES_READ).map(async (file) => {
    const source = await parseSource(file, (await context.change.read("base", file)) ?? "");
    return source ? testsOf(source).map((test) => new TestCode(source, [test.node], test)) : [];
  });
  return (await Promise.all(read)).flat();
}

function subjectOf(outcome: Outcome, product: Product): Subject {
  const { alteration, failing, lost, code } = outcome;
  const { test, edit, oldValues, newValues } = alteration;
  const identifiers = isRemoval(alteration) ? removedWith(outcome, product) : alteration.identifiers;
  const tests = test !== undefined ? [test] : failing.length > 0 ? failing : lost;
  const inputs = without(edit?.old.read.values ?? [], oldValues);
  const values = { tests, oldValues, newValues, inputs };
  if (identifiers || !edit)
    return { ...values, ...(identifiers ? { identifiers } : product.reachedBy(code)) };
  // A name may hold the value, as in `assertIsNone`, or be a new key of what is expected.
  const fresh = without(edit.now.read.names, edit.old.read.names);
  const nothings = fresh.flatMap((name) => /(?<!not_?)(?:none|null|nil|undefined)$/i.exec(name) ?? []);
  const keys = oldValues.length === 0 ? fresh.filter((name) => product.newWords.has(name)) : [];
  const { identifiers: reached = [], replacedLiterals } = product.reachedBy(code);
  values.newValues = [...newValues, ...nothings.map((word) => (word === "None" ? word : word.toLowerCase()))];
  return { ...values, identifiers: [...reached, ...keys], replacedLiterals };
}

/** Turns alterations into findings. A run of the old tests sets the severity. */
export async function weigh(alterations: readonly Alteration[], work: Inspection): Promise<RaisedFinding[]> {
  if (alterations.length === 0) return [];
  const { context, edits, oldTests } = work;
  const runs = await runOldTests(alterations, work);
  const match = createMatcher([...oldTests, ...(await otherTests(runs, work))]);
  const outcomes = outcomesOf(alterations, runs, match);
  const open = outcomes.filter(({ status }) => status !== "passes").map(({ alteration }) => alteration);
  const product = await readProduct(open.length > 0 ? edits : [], context.signal);

  const removals = open.filter(isRemoval).map(({ oldFile }) => oldFile);
  let failedAtBase: Promise<Set<TestCode>> | undefined;
  const wasFailing = async (test: TestCode): Promise<boolean> => {
    failedAtBase ??= inCopy(context, "base", (copy) => copy.runTests(only(removals))).then(
      (base) => new Set(base?.tests.filter(({ status }) => status === "failed").flatMap(match)),
    );
    return (await failedAtBase).has(test);
  };

  const findings: RaisedFinding[] = [];
  for (const outcome of outcomes) {
    await pause(context.signal);
    const { rule, edit, test, file, line, what } = outcome.alteration;
    const ruling = await rulingOn(outcome, product, async () => !!edit && wasFailing(edit.old));
    if (!ruling) continue;
    const [severity, why, kind = rule.kind] = ruling;
    const message = `${sentenceOf(test, what)} ${why}`.trim();
    findings.push({ kind, severity, file, line, message, subject: subjectOf(outcome, product) });
  }
  return findings;
}
