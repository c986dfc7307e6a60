import { resolve } from "node:path";

import type { CheckedSentence, FactCheck } from "../research/factcheck/types.js";
import type { KbOptions } from "./research.js";
import { withSurroundings } from "./surroundings.js";

/** As `credence factcheck`. If it is aborted, it resolves to the sentences that were checked. */
export async function factcheck(
  file: string,
  options: KbOptions & { bibliographies?: readonly string[] } = {},
): Promise<FactCheck> {
  const api = await import("../research/factcheck/factcheck.js");
  const { researchContext } = await import("../research/context.js");
  return withSurroundings(options, async ({ db, cwd, signal, progress }) =>
    api.factcheck(await researchContext({ db, signal, onProgress: ({ message }) => progress?.(message) }), {
      kb: options.kb,
      path: resolve(cwd, file),
      bibliographies: options.bibliographies?.map((path) => resolve(cwd, path)),
    }),
  );
}

/** Checks one sentence of a draft again. `docs` says what it cites where its text cannot, and `draft` is a document not to count. */
export async function checkSentence(
  text: string,
  options: KbOptions & { docs?: readonly string[]; draft?: string } = {},
): Promise<CheckedSentence> {
  const api = await import("../research/factcheck/factcheck.js");
  const { researchContext } = await import("../research/context.js");
  const { kb, docs, draft } = options;
  return withSurroundings(options, async ({ db, signal }) =>
    api.checkSentence(await researchContext({ db, signal }), { kb, text, docs, draft }),
  );
}
