import * as z from "zod";
import { type Policy, resolvePolicy, resolveThresholds, type Thresholds } from "../../../confidence/index.js";
import { messageOf } from "../../errors.js";
import { unitScore } from "../fields.js";

/** Turns the algebra's refusal of an order into a problem with a line. */
function resolvedBy<In, Out>(resolve: (given: In) => Out): (given: In, context: z.RefinementCtx) => Out {
  return (given, context) => {
    try {
      return resolve(given);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error) });
      return z.NEVER;
    }
  };
}

export const thresholdsSchema = z
  .strictObject({ proceed: unitScore, note: unitScore, clarify: unitScore })
  .partial()
  .transform(resolvedBy<Partial<Thresholds>, Thresholds>(resolveThresholds));

export const policyFields = z
  .strictObject({
    accept: unitScore,
    retryBelow: unitScore,
    escalateBelow: unitScore,
    maxRetries: z.int().min(0, "cannot be negative.").max(100, "can be 100 at most."),
  })
  .partial();

export const policySchema = policyFields.transform(resolvedBy<Partial<Policy>, Policy>(resolvePolicy));
