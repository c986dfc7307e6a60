import * as z from "zod";
import type { Policy } from "../../confidence/index.js";
import { policyEffect } from "../../insight/effect.js";
import { giveFeedback } from "../../insight/outcomes.js";
import { stats } from "../../insight/stats.js";
import { tune } from "../../insight/tune.js";
import { loadConfig } from "../../platform/config/config.js";
import { type Endpoint, endpoint, type Services } from "../endpoint.js";
import { projectFilter, settingsFolder } from "../projects.js";
import { effectSchema, outcomeSchema, statsSchema, tuningSchema } from "../schemas/insight.js";

const scope = {
  project: z.string().max(200).optional().describe("The default is every project's history."),
  agent: z.string().max(200).optional(),
  since: z.coerce.number().int().optional(),
};
const unit = z.coerce.number().min(0).max(1).optional();

async function standing(
  services: Services,
  name: string | undefined,
): Promise<{ project?: string; current: Policy }> {
  const { confidence } = await loadConfig(await settingsFolder(services, name));
  return { project: await projectFilter(services, name), current: confidence };
}

export const insightRoutes: Endpoint[] = [
  endpoint({
    id: "getStats",
    method: "get",
    path: "/stats",
    summary: "Show how agents and checks have done",
    needs: "read",
    query: z.strictObject({ ...scope, period: z.enum(["day", "week"]).optional() }),
    result: statsSchema,
    handle: async (services, { query }) =>
      stats(services.db, { ...query, project: await projectFilter(services, query.project) }),
  }),
  endpoint({
    id: "getPolicyEffect",
    method: "get",
    path: "/policy/effect",
    summary: "Replay past decisions under other thresholds",
    needs: "read",
    query: z.strictObject({
      ...scope,
      accept: unit,
      retryBelow: unit,
      escalateBelow: unit,
      maxRetries: z.coerce.number().int().min(0).max(100).optional(),
    }),
    result: effectSchema,
    handle: async (services, { query: { project, agent, since, ...proposed } }) =>
      policyEffect(services.db, { agent, since, proposed, ...(await standing(services, project)) }),
  }),
  endpoint({
    id: "tune",
    method: "get",
    path: "/tune",
    summary: "Propose thresholds from past outcomes. It changes nothing",
    needs: "read",
    query: z.strictObject({ ...scope, maxMiss: unit.default(0.05), confidence: unit }),
    result: tuningSchema,
    handle: async (services, { query }) =>
      tune(services.db, { ...query, ...(await standing(services, query.project)) }),
  }),
  endpoint({
    id: "giveFeedback",
    method: "post",
    path: "/feedback",
    summary: "Say whether judged work turned out good",
    needs: "judge",
    body: z.strictObject({
      id: z.string().max(200).describe("A decision, or an inbox item about one."),
      label: z.enum(["good", "bad"]),
      text: z.string().max(10_000).optional(),
    }),
    status: 201,
    result: outcomeSchema,
    handle: ({ db }, { body, caller }) => giveFeedback(db, { ...body, by: caller.name }),
  }),
];
