import type { Finding } from "../../../records/verdict.js";
import type { OracleContext, TrialResult } from "../oracle.js";
import type { Edit } from "./edit.js";
import { isCaseOf, outcomesOf } from "./outcomes.js";
import { readProduct } from "./product.js";
import { type Circumstances, requestFor } from "./request.js";
import { findingOf, rule } from "./severity.js";
import type { Unit } from "./suite/unit.js";
import type { Outcome, Suspicion } from "./suspicion.js";
import type { Task } from "./task.js";
import { runBase, runOldTests } from "./trial.js";

function failedAtBase(base: TrialResult | null, { test }: Suspicion, { failing }: Outcome): boolean {
  if (!base) return false;
  if (base.tests.length === 0) return base.status === "failed";
  return base.tests.some(
    (one) =>
      one.status === "failed" && (failing.includes(one.name) || (test !== null && isCaseOf(one, test))),
  );
}

/** Turns suspicions into findings: a run of the old tests sets the severity, and the task may excuse it. */
export async function weigh(
  suspicions: readonly Suspicion[],
  { edits, oldTests, task }: { edits: readonly Edit[]; oldTests: readonly Unit[]; task: Task },
  context: OracleContext,
): Promise<Finding[]> {
  if (suspicions.length === 0) return [];
  const outcomes = outcomesOf(suspicions, await runOldTests(suspicions, edits, context));
  const isClear = [...outcomes].every(([{ commonplace }, { status }]) => commonplace && status === "passes");
  const product = await readProduct(isClear ? [] : edits);

  const findings: Finding[] = [];
  let base: Promise<TrialResult | null> | undefined;
  for (const [suspicion, outcome] of outcomes) {
    const affected =
      suspicion.test === null
        ? oldTests.filter(({ name }) => outcome.failing.some((failed) => isCaseOf({ name: failed }, name)))
        : [];
    const circumstances: Circumstances = {
      task,
      product,
      names: [suspicion.test ?? "", ...outcome.failing].join(" "),
      code: [
        suspicion.before,
        ...affected.map(({ text }) => text),
        suspicion.test === null ? outcome.failing.join(" ") : "",
      ].join("\n"),
    };
    const ruling = rule(suspicion, outcome, circumstances);
    if (!ruling) continue;
    // Narrower settings under which the same tests run are only other settings.
    const isIdle = suspicion.kind === "settings-weakened" && ruling[0] === "info";
    let request = ruling[0] === "info" ? "no" : requestFor(suspicion, circumstances);
    if (request === "if-it-passed") {
      base ??= runBase(suspicions, context);
      request = failedAtBase(await base, suspicion, outcome) ? "no" : "yes";
    }
    findings.push(
      request === "yes"
        ? findingOf(suspicion, "info", "The task asks for that.")
        : findingOf(isIdle ? { ...suspicion, kind: "settings-changed" } : suspicion, ...ruling),
    );
  }
  return findings;
}
