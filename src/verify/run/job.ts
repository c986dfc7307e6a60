import type { Check } from "../../platform/config/check.js";
import { ORACLES } from "../oracles/index.js";
import type { Oracle, OracleContext, OracleResult } from "../oracles/oracle.js";
import { effortFor } from "../shown/effort.js";

/** Work on a change, as plain data: a check, or finding what the tests show of it. */
export type Job = { check: Check } | { shown: { isWanted: boolean } };

export type ResultOf<Given extends Job> = Given extends { check: Check }
  ? OracleResult
  : Pick<OracleResult, "shown" | "unreached" | "findings">;

export async function perform<Given extends Job>(
  given: Given,
  context: OracleContext,
): Promise<ResultOf<Given>> {
  const job: Job = given;
  if ("check" in job) {
    const oracle = (await ORACLES[job.check.type].load()) as Oracle;
    return (await oracle.run(job.check, context)) as ResultOf<Given>;
  }
  const { measureShown } = await import("../shown/measure.js");
  return (await measureShown(context, await effortFor(context, job.shown.isWanted))) as ResultOf<Given>;
}
