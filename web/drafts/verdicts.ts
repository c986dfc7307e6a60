import type { DraftClaim } from "../../src/server/schemas/factcheck.js";

export const VERDICTS: Readonly<
  Record<DraftClaim["verdict"], { words: string; tone: "good" | "warn" | "bad" }>
> = {
  supported: { words: "Supported", tone: "good" },
  "loosely-supported": { words: "Loosely supported", tone: "warn" },
  unconfirmed: { words: "Words found, sense unconfirmed", tone: "warn" },
  "partly-supported": { words: "Partly supported", tone: "warn" },
  "number-differs": { words: "A number differs", tone: "bad" },
  contradicted: { words: "Contradicted", tone: "bad" },
  disputed: { words: "Disputed", tone: "warn" },
  "other-source": { words: "Another source says it", tone: "warn" },
  "source-missing": { words: "Source not found", tone: "warn" },
  retracted: { words: "Source retracted", tone: "bad" },
  unsupported: { words: "Unsupported", tone: "warn" },
};

/** The words of a sentence that are at fault, where that is not all of it. */
export function weakParts({ facts = [] }: DraftClaim): string[] {
  const weak = facts.filter(({ stance }) => stance !== "supported");
  return weak.flatMap(
    ({ number, missing, text }) => number?.claimed ?? missing ?? (weak.length < facts.length ? text : []),
  );
}
