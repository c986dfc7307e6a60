import { maskSecrets } from "../../../platform/secrets.js";
import { type DecisionRecord, listEntries } from "../../../records/journal.js";
import { fails, type Proof } from "../../../records/proof.js";
import type { OracleContext } from "../oracle.js";
import { MAX_PROOFS, proofId } from "./answer.js";

const MAX_DISPUTE_CHARS = 1000;
const DISPUTES =
  /(?<!(?:\bnot|n['’]t|\bno|\bnever) )\bdisput(?:e|ed|ing)\b|\bproof\S* is (?:wrong|incorrect|invalid)\b/i;

export interface Earlier {
  /** Each as it last stood. Those that were dropped and never failed are left out. */
  proofs: Proof[];
  /** The ids of those that held up some try. */
  failed: Set<string>;
}

/** The proofs of these agents in recent verdicts on the same task and base. */
export async function earlierProofs(roles: readonly string[], context: OracleContext): Promise<Earlier> {
  const { db, change, task, run } = context;
  const asked = task && maskSecrets(task);
  const query = { kind: "decision", project: change.project, run: run ?? undefined };
  const all = (await listEntries<DecisionRecord>(db, query))
    .flatMap(
      ({ body }) => (body.verdict.base === change.base && body.task === asked && body.verdict.proofs) || [],
    )
    // The journal masks what looks like a key, which makes it another proof.
    .filter((proof) => roles.includes(proof.by) && proof.id === proofId(proof));
  const failed = new Set(all.filter(fails).map(({ id }) => id));
  const latest = all.filter(({ id }, at) => all.findIndex((other) => other.id === id) === at);
  const others = latest.filter(({ id, dropped }) => !failed.has(id) && !dropped);
  return { proofs: [...latest.filter(({ id }) => failed.has(id)), ...others.slice(0, MAX_PROOFS)], failed };
}

/** Marks the failing proofs that the worker's last words dispute: those that they name, or else all. */
export function withDisputes(proofs: readonly Proof[], message: string | null): Proof[] {
  const lines = (message ?? "").split("\n").filter((line) => /\bproof/i.test(line) && DISPUTES.test(line));
  return proofs.map((proof) => {
    const line = lines.find((each) => each.includes(proof.id) || !/\bproof-\w{8}\b/.test(each));
    return line && fails(proof) ? { ...proof, dispute: line.trim().slice(0, MAX_DISPUTE_CHARS) } : proof;
  });
}
