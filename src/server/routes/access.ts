import * as z from "zod";
import { type Endpoint, endpoint } from "../endpoint.js";
import { pageOf, pageQuery } from "../paging.js";
import { permissionsOf, ROLES } from "../roles.js";
import { callerSchema, tokenFields, tokenSchema } from "../schemas/access.js";
import { createToken, listTokens, revokeToken } from "../tokens.js";

function offerList(kind: "project" | "chart", id: string): Endpoint {
  return endpoint({
    id,
    method: "get",
    path: `/${kind}s`,
    summary: `List the ${kind}s that can be chosen`,
    needs: "read",
    query: z.strictObject(pageQuery),
    result: z.array(z.object({ name: z.string() })),
    handle: async ({ catalogue }, { http, query }) =>
      pageOf(http, query, await catalogue.list(kind)).map(({ name }) => ({ name })),
  });
}

export const accessRoutes: Endpoint[] = [
  endpoint({
    id: "getCaller",
    method: "get",
    path: "/me",
    summary: "Say whose token this is and what it may do",
    needs: "read",
    result: callerSchema,
    handle: async (_, { caller: { name, role } }) => ({ name, role, may: permissionsOf(role) }),
  }),
  offerList("project", "listProjects"),
  offerList("chart", "listCharts"),
  endpoint({
    id: "listTokens",
    method: "get",
    path: "/tokens",
    summary: "List tokens, without their secrets",
    needs: "admin",
    query: z.strictObject(pageQuery),
    result: z.array(tokenSchema),
    handle: async ({ db }, { http, query }) => pageOf(http, query, await listTokens(db)),
  }),
  endpoint({
    id: "createToken",
    method: "post",
    path: "/tokens",
    summary: "Create a token. Its secret is shown only here",
    needs: "admin",
    body: z.strictObject({
      name: z.string(),
      role: z.enum(ROLES),
      days: z.int().min(1).max(3650).optional(),
    }),
    status: 201,
    result: z.object({ ...tokenFields, token: z.string() }),
    handle: ({ db }, { body }) => createToken(db, body),
  }),
  endpoint({
    id: "revokeToken",
    method: "delete",
    path: "/tokens/{id}",
    summary: "Revoke a token by its id or name",
    needs: "admin",
    result: tokenSchema,
    handle: ({ db }, { params }) => revokeToken(db, params.id),
  }),
];
