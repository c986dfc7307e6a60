import type { ModelSet } from "../../platform/models/local/catalog.js";
import type { PullOptions } from "../../platform/models/local/pull.js";
import { type ResearchContext, report } from "../context.js";
import * as research from "../index.js";

type Operation = (context: ResearchContext, options: never) => Promise<unknown>;

/** The fact checker's tagger is slow to load, so it waits until it is needed. */
function lazy<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name): Module[Name] {
  const operation: Operation = async (context, options) =>
    ((await load())[name] as Operation)(context, options);
  return operation as Module[Name];
}

const factcheck = (): Promise<typeof import("../factcheck/factcheck.js")> =>
  import("../factcheck/factcheck.js");
const drafts = (): Promise<typeof import("../factcheck/check-draft.js")> =>
  import("../factcheck/check-draft.js");

async function pullModels(
  context: ResearchContext,
  options: Omit<PullOptions, "signal" | "onProgress">,
): Promise<ModelSet> {
  return (await import("../../platform/models/local/pull.js")).pullModels({
    ...options,
    signal: context.signal,
    onProgress: (line) => report(context, "Librarian", line),
  });
}

/** Whatever parses a document or runs a model. Options and results are plain data. */
export const OPERATIONS = {
  research: research.research,
  addPaths: research.addPaths,
  addContent: research.addContent,
  readUploads: research.readUploads,
  editDocument: research.editDocument,
  removeDocuments: research.removeDocuments,
  searchKb: research.searchKb,
  scoreClaim: research.scoreClaim,
  getMap: research.getMap,
  exportMap: research.exportMap,
  undoMap: research.undoMap,
  redoMap: research.redoMap,
  addNode: research.addNode,
  editNode: research.editNode,
  moveNode: research.moveNode,
  deleteNode: research.deleteNode,
  reviewNode: research.reviewNode,
  soften: research.soften,
  addSources: research.addSources,
  counterClaim: research.counterClaim,
  factcheck: lazy(factcheck, "factcheckContent"),
  checkSentence: lazy(factcheck, "checkSentence"),
  checkDraft: lazy(drafts, "checkDraft"),
  rewordSentence: lazy(drafts, "rewordSentence"),
  undoRewording: lazy(drafts, "undoRewording"),
  exportDraft: lazy(drafts, "exportDraft"),
  pullModels,
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
export type OptionsOf<Name extends OperationName> = Parameters<(typeof OPERATIONS)[Name]>[1];
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
