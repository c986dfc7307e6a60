import * as z from "zod";
import { loadConfig } from "../../platform/config/config.js";
import { editConfig } from "../../platform/config/edit.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { settingsFolder } from "../projects.js";
import { projectName } from "../schemas/access.js";
import { policyFields, policySchema, thresholdFields, thresholdsSchema } from "../schemas/insight.js";

const query = z.strictObject({ project: projectName });

interface Section {
  name: "Thresholds" | "Policy";
  /** The key in credence.yaml. Only these two, which hold nothing but numbers, can be edited from outside. */
  key: "thresholds" | "confidence";
  what: string;
  fields: Record<string, z.ZodNumber>;
  result: z.ZodType<object>;
}

function routesOf({ name, key, what, fields, result }: Section): Endpoint[] {
  const common = { path: `/${name.toLowerCase()}`, query, result };
  return [
    endpoint({
      ...common,
      id: `get${name}`,
      method: "get",
      summary: `Show ${what}`,
      needs: "read",
      handle: async (services, call) =>
        (await loadConfig(await settingsFolder(services, call.query.project)))[key],
    }),
    endpoint({
      ...common,
      id: `set${name}`,
      method: "patch",
      summary: `Change ${what} in the project's credence.yaml`,
      needs: "admin",
      body: z.strictObject(fields).partial(),
      async handle(services, call) {
        const changes = Object.entries(call.body).map(([field, value]) => ({ path: [key, field], value }));
        return (await editConfig(await settingsFolder(services, call.query.project), changes)).config[key];
      },
    }),
  ];
}

export const settingsRoutes: Endpoint[] = [
  ...routesOf({
    name: "Thresholds",
    key: "thresholds",
    what: "the assessment thresholds",
    fields: thresholdFields,
    result: thresholdsSchema,
  }),
  ...routesOf({
    name: "Policy",
    key: "confidence",
    what: "when work is accepted, retried or escalated",
    fields: policyFields,
    result: policySchema,
  }),
];
