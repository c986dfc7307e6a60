import type { ResearchContext } from "../research/context.js";
import type { AddResult, ClaimScore, MindMap, ResearchResult, SearchResult } from "../research/types.js";
import { type CallOptions, withSurroundings } from "./surroundings.js";

export interface KbOptions extends CallOptions {
  /** The knowledge base's name. */
  kb?: string;
}

async function withResearch<T>(
  options: CallOptions,
  work: (api: typeof import("../research/index.js"), context: ResearchContext) => Promise<T>,
): Promise<T> {
  const api = await import("../research/index.js");
  return withSurroundings(options, async ({ db, cwd, signal, progress }) =>
    work(
      api,
      await api.researchContext({ db, cwd, signal, onProgress: ({ message }) => progress?.(message) }),
    ),
  );
}

/** As `credence kb add`. */
export function addDocuments(paths: readonly string[], options: KbOptions = {}): Promise<AddResult> {
  return withResearch(options, (api, context) => api.addPaths(context, { kb: options.kb, paths }));
}

/** As `credence kb search`. */
export function searchDocuments(
  query: string,
  options: KbOptions & { limit?: number } = {},
): Promise<SearchResult> {
  return withResearch(options, (api, context) =>
    api.searchKb(context, { kb: options.kb, query, limit: options.limit }),
  );
}

/** As `credence claim`. */
export function scoreClaim(text: string, options: KbOptions = {}): Promise<ClaimScore> {
  return withResearch(options, (api, context) => api.scoreClaim(context, { kb: options.kb, text }));
}

/** As `credence research`. */
export function research(
  instruction: string,
  options: KbOptions & {
    map?: string;
    maxTokens?: number;
    /** Keeps it to these documents: paths, file names or words of a title. */
    docs?: readonly string[];
    /** Keeps it to the documents by any of these family names. */
    authors?: readonly string[];
    /** `2020`, `2018-2020`, `2020-` or `-2019`. */
    years?: string;
  } = {},
): Promise<ResearchResult> {
  const { kb, map, maxTokens, docs, authors, years } = options;
  return withResearch(options, (api, context) =>
    api.research(context, { instruction, kb, map, maxTokens, docs, authors, years }),
  );
}

/** As `credence map show --json`. */
export function getMap(map: string, options: CallOptions = {}): Promise<MindMap> {
  return withResearch(options, (api, context) => api.getMap(context, { map }));
}
