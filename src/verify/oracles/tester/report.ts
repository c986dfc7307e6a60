// From proofs that were run to a check's result. Pure.
import { fails, type Proof } from "../../../records/proof.js";
import type { Finding } from "../../../records/verdict.js";
import type { OracleResult } from "../oracle.js";
import { count } from "../wording.js";

const HOW_TO_DISPUTE =
  'These proofs are run again on your next try. If one demands what the task does not,\nput a line "Dispute ID: your reason" in your reply, and a person will decide.';

const oneLine = (text: string): string => text.replace(/\s+/g, " ");

/** `failedBefore`: it held up an earlier try, so that it cannot now be lost without a word. */
function findingOf(proof: Proof, failedBefore: boolean): Finding[] {
  const { id, result, dropped, dispute, quote } = proof;
  const why = oneLine(proof.why || proof.run).replace(/\.$/, "");
  const say = (kind: Finding["kind"], severity: Finding["severity"], message: string): Finding[] => [
    { kind, severity, file: null, line: null, message },
  ];
  if (result === "dropped" && failedBefore)
    return say("proof-dropped", "doubt", `${id} failed on an earlier try, and now ${dropped}: ${why}.`);
  if (result === "dropped") return say("proof-dropped", "info", `${id} is dropped: ${dropped}.`);
  if (result === "fix" || result === "nothing") return [];
  if (dispute)
    return say(
      "proof-disputed",
      "doubt",
      `${id} fails, and the worker disputes it: ${why}. It says: ${dispute}`,
    );
  return result === "regression"
    ? say(result, "fault", `${id} passes without the change and fails with it: ${why}.`)
    : say(result, "fault", `${id} fails: ${why}. The task says: "${oneLine(quote)}"`);
}

function listing({ id, run, output, files }: Proof): string {
  return [
    `${id}: ${run}`,
    output,
    ...Object.entries(files).map(([path, text]) => `--- ${path}\n${text.trimEnd()}`),
  ]
    .filter(Boolean)
    .join("\n");
}

function summary(proofs: readonly Proof[]): string {
  const of = (is: (proof: Proof) => boolean, what: string): string[] => {
    const n = proofs.filter(is).length;
    return n > 0 ? [`${n} ${what}`] : [];
  };
  const parts = [
    ...of(fails, "failed"),
    ...of(({ result }) => result === "fix", "showed the fix"),
    ...of(({ result }) => result === "nothing", "passed on both sides"),
    ...of(({ result }) => result === "dropped", "dropped"),
  ];
  return proofs.length === 0
    ? "no proof against the work"
    : `${count(proofs.length, "proof")}: ${parts.join(", ")}`;
}

/** Only a proof of the fix vouches for the work, and no proof clears a doubt. `gaps` say what was not checked. */
export function resultOf(
  proofs: Proof[],
  failedBefore: ReadonlySet<string>,
  gaps: readonly Finding[],
): OracleResult {
  const findings = [...proofs.flatMap((proof) => findingOf(proof, failedBefore.has(proof.id))), ...gaps];
  const has = (wanted: Finding["severity"]): boolean => findings.some(({ severity }) => severity === wanted);
  const showsFix = proofs.some(({ result }) => result === "fix");
  const failing = proofs.filter(fails).map(listing);
  return {
    status: has("fault") ? "failed" : has("doubt") ? "inconclusive" : "passed",
    detail: (proofs.length === 0 && gaps[0]?.message) || summary(proofs),
    findings,
    settles: showsFix,
    shown: showsFix ? "fix" : undefined,
    feedback:
      failing.length > 0 ? [...(has("fault") ? [HOW_TO_DISPUTE] : []), ...failing].join("\n\n") : undefined,
    proofs,
  };
}
