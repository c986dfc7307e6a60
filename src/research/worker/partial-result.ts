import type { Findings, ResearchOptions } from "../agent/conclude.js";
import type { ContextOptions } from "../context.js";
import { kbName } from "../input.js";
import { nothingAdded } from "../kb/added.js";
import type { OperationName } from "./operations.js";

async function concludeStopped(
  setting: ContextOptions,
  options: ResearchOptions,
  findings?: Findings,
): Promise<unknown> {
  const [{ conclude, noFindings }, { researchContext }] = await Promise.all([
    import("../agent/conclude.js"),
    import("../context.js"),
  ]);
  const context = await researchContext(setting);
  return conclude(context, findings ?? (await noFindings(context, options)), "cancelled");
}

/** What a stopped operation gives, from the `state` of its last checkpoint. Undefined if it has nothing to show. */
export async function partialResult(
  setting: () => Promise<ContextOptions>,
  name: OperationName,
  options: unknown,
  state: unknown,
): Promise<unknown> {
  switch (name) {
    case "research":
      return concludeStopped(await setting(), options as ResearchOptions, state as Findings | undefined);
    case "addPaths":
    case "addContent":
    case "readUploads":
      return state ?? nothingAdded(kbName((options as { kb?: string }).kb));
    default:
      return state;
  }
}
