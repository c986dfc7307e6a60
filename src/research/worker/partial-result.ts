import { conclude, type Findings, noFindings } from "../agent/conclude.js";
import type { ResearchContext } from "../context.js";
import { kbName } from "../input.js";
import { nothingAdded } from "../kb/add.js";
import type { OperationName, OptionsOf } from "./operations.js";

type Partial<Name extends OperationName> = (
  context: ResearchContext,
  options: OptionsOf<Name>,
  state: unknown,
) => unknown;

const addedSoFar = (_: unknown, { kb }: { kb?: string }, state: unknown): unknown =>
  state ?? nothingAdded(kbName(kb));

const PARTIALS: { [Name in OperationName]?: Partial<Name> } = {
  research: async (context, options, state) =>
    conclude(context, (state as Findings | undefined) ?? (await noFindings(context, options)), "cancelled"),
  addPaths: addedSoFar,
  addContent: addedSoFar,
  readUploads: addedSoFar,
  factcheck: (_context, _options, state) => state,
};

/** What a stopped operation gives, from its last checkpoint. Undefined if it has nothing to show. */
export async function partialResult(
  context: () => Promise<ResearchContext>,
  name: OperationName,
  options: unknown,
  state: unknown,
): Promise<unknown> {
  const partial = PARTIALS[name];
  return partial?.(await context(), options as never, state);
}
