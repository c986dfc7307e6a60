import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import type { Endpoint } from "./endpoint.js";
import { HOLDERS } from "./roles.js";

const errorSchema = z
  .object({
    error: z.object({
      code: z.string(),
      message: z.string(),
      inPage: z.string().optional().describe("The web app's wording, where it differs."),
    }),
  })
  .meta({ id: "Error" });

const PAGE_HEADERS = z.object({
  Link: z.string().optional().describe('The next page, as `<path>; rel="next"`. Absent on the last.'),
  "X-Total-Count": z.int().optional().describe("The length of the whole list, where it is known."),
});

function operation(route: Endpoint): RouteConfig {
  const { needs, body, result } = route;
  const names = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
  const query = route.query as z.ZodObject | undefined;
  const takes = route.upload === "bytes" ? "application/octet-stream" : "application/json";
  return {
    operationId: route.id,
    method: route.method,
    path: `/api${route.path}`,
    summary: route.summary,
    description: needs === "nothing" ? "Needs no token." : `Roles: ${HOLDERS[needs].join(", ")}.`,
    security: needs === "nothing" ? [] : [{ token: [] }],
    request: {
      params: z.object(Object.fromEntries(names)),
      query,
      body: body && { required: !body.safeParse({}).success, content: { [takes]: { schema: body } } },
    },
    responses: {
      [route.status ?? 200]: {
        description: "The result.",
        headers: query?.shape.limit && result instanceof z.ZodArray ? PAGE_HEADERS : undefined,
        content: { [route.produces ?? "application/json"]: { schema: result } },
      },
      default: {
        description: "A failure. `code` is stable, and `message` says how to mend it.",
        content: { "application/json": { schema: errorSchema } },
      },
    },
  };
}

/** The OpenAPI 3.1 description of the API. It needs no store and no server. */
export function openApiDocument(endpoints: readonly Endpoint[]): Record<string, unknown> {
  const api = new OpenAPIHono();
  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  for (const route of endpoints) api.openAPIRegistry.registerPath(operation(route));
  const description =
    "Times are milliseconds since 1970. Results may gain fields, and enumerations may gain values.";
  const document = api.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Credence", version: "1", description },
  });
  // The generator takes a coerced number for nullable, but a query parameter is never null.
  for (const parameter of Object.values(document.paths ?? {}).flatMap((path) => path.get?.parameters ?? [])) {
    const schema = "schema" in parameter ? parameter.schema : undefined;
    if (schema && "type" in schema && Array.isArray(schema.type)) schema.type = schema.type[0];
  }
  return { ...document };
}
