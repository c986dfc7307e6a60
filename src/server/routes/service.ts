import * as z from "zod";
import { CredenceError } from "../../platform/errors.js";
import { type Endpoint, endpoint } from "../endpoint.js";

let document: Promise<Record<string, unknown>> | undefined;

/** `all` gives every route of the API, these included. */
export const serviceRoutes = (all: () => readonly Endpoint[]): Endpoint[] => [
  endpoint({
    id: "getHealth",
    method: "get",
    path: "/health",
    summary: "Say whether the server can reach its store",
    needs: "nothing",
    result: z.object({ status: z.literal("ok") }),
    async handle({ db }) {
      // Anyone may ask, so the driver's words, which name paths and hosts, stay out of the answer.
      await db.get("SELECT version FROM store_format").catch((cause: unknown) => {
        throw new CredenceError("store-unavailable", "The store cannot be reached.", { cause });
      });
      return { status: "ok" as const };
    },
  }),
  endpoint({
    id: "getOpenApi",
    method: "get",
    path: "/openapi.json",
    summary: "Describe this API",
    needs: "nothing",
    result: z.record(z.string(), z.unknown()),
    handle() {
      document ??= import("../openapi.js").then(({ openApiDocument }) => openApiDocument(all()));
      return document;
    },
  }),
];
