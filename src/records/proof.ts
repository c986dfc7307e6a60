/** What a tester hands in. It exits 0 when the code is right. */
export interface ProofText {
  /** New files, by their paths from the repository's root. */
  files: Record<string, string>;
  /** A shell line, run from the root. */
  run: string;
  why: string;
  /** The task's own words that ask for this, or nothing. */
  quote: string;
}

/** `fix`: it fails on the base and passes on the work. `nothing`: it passes on both. */
export const PROOF_RESULTS = ["regression", "task-not-met", "fix", "nothing", "dropped"] as const;

/** A proof, and what came of running it on the base and on the work. */
export interface Proof extends ProofText {
  /** From its files and its line, so the same on each retry. */
  id: string;
  /** The agent that wrote it. */
  by: string;
  result: (typeof PROOF_RESULTS)[number];
  /** Why it was dropped, as a clause such as "it is flaky". */
  dropped?: string;
  /** The lines that matter of what it printed on the work, unless it passed there. */
  output?: string;
  /** The worker's words, if it holds that the proof is wrong. */
  dispute?: string;
  /** Where `--keep-proofs` saved its files. */
  kept?: string[];
}

export function fails({ result }: Pick<Proof, "result">): boolean {
  return result === "regression" || result === "task-not-met";
}

const RESULTS: Readonly<Record<Proof["result"], string>> = {
  regression: "Passes without the change and fails with it",
  "task-not-met": "Fails with the change, as it did without",
  fix: "Fails without the change and passes with it",
  nothing: "Passes with and without the change",
  dropped: "Was dropped",
};

/** What came of a proof, and what it is about. */
export function describeProof({ result, dropped, why }: Pick<Proof, "result" | "dropped" | "why">): string {
  return `${RESULTS[result]}${dropped ? `, since ${dropped}` : ""}: ${why}`;
}
