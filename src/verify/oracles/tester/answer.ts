import * as z from "zod";
import { digest } from "../../../platform/digest.js";
import type { Proof, ProofText } from "../../../records/proof.js";
import { objectsWith, ownWords } from "../review/answer.js";

export const MAX_PROOFS = 20;
export const MAX_PROOF_CHARS = 50_000;
const MAX_REASON_CHARS = 1000;

const words = z
  .string()
  .catch("")
  .transform((text) => text.trim().slice(0, MAX_REASON_CHARS));

const proofSchema = z.object({
  files: z
    .record(z.string(), z.string())
    .nullish()
    .transform((files) => files ?? {}),
  run: z.string().trim().min(1),
  why: words,
  quote: words,
});

export function proofId({ files, run }: ProofText): string {
  return `proof-${digest([files, run]).slice(0, 8)}`;
}

function toProof(item: unknown, index: number, by: string): Proof {
  const refuse = (dropped: string, why = ""): Proof => {
    const id = `proof-${digest(item ?? null).slice(0, 8)}`;
    return { id, by, files: {}, run: "", why, quote: "", result: "dropped", dropped };
  };
  const text = proofSchema.safeParse(item).data;
  if (!text) return refuse("it lacks `run`, or its `files` are not texts by path");
  if (index >= MAX_PROOFS) return refuse(`only the first ${MAX_PROOFS} are run`, text.why);
  if (JSON.stringify([text.files, text.run]).length > MAX_PROOF_CHARS)
    return refuse(`it is longer than ${MAX_PROOF_CHARS} characters`, text.why);
  return { id: proofId(text), by, ...text, result: "nothing" };
}

/** The proofs in a reply, not yet run, or undefined if it holds no list. One bad entry costs only itself. */
export function readProofs(reply: string, prompt: string, by: string): Proof[] | undefined {
  const list = objectsWith("proofs", ownWords(reply, prompt)).at(-1)?.proofs;
  if (!Array.isArray(list)) return undefined;
  return list.slice(0, MAX_PROOFS + 1).map((item, index) => toProof(item, index, by));
}
