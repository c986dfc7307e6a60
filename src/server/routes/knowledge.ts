import * as z from "zod";
import {
  addContent,
  listDocuments,
  listKbs,
  listSkipped,
  rateDocument,
  removeDocuments,
  scoreClaim,
  searchKb,
} from "../../research/index.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { openPage, pageOf, pageQuery } from "../paging.js";
import { contextOf } from "../research-access.js";
import { addedSchema, claimSchema, documentSchema, kbSchema, searchSchema } from "../schemas/knowledge.js";

const doc = z.string().min(1).max(4096).describe("The document's `doc`.");
const text = z.string().trim().min(1).max(10_000);

export const knowledgeRoutes: Endpoint[] = [
  endpoint({
    id: "listKbs",
    method: "get",
    path: "/kbs",
    summary: "List the knowledge bases that can be chosen",
    needs: "read",
    query: z.strictObject(pageQuery),
    result: z.array(kbSchema),
    async handle(services, { http, query }) {
      const offered = await services.catalogue.kbFilter();
      const filled = (await listKbs(await contextOf(services))).filter((kb) => offered(kb.name));
      const empty = (await services.catalogue.list("kb"))
        .filter(({ name }) => !filled.some((kb) => kb.name === name))
        .map(({ name }) => ({ name, documents: 0, updatedAt: 0 }));
      return pageOf(http, query, [...filled, ...empty]);
    },
  }),
  endpoint({
    id: "listDocuments",
    method: "get",
    path: "/kbs/{kb}/documents",
    summary: "List a knowledge base's documents",
    needs: "read",
    query: z.strictObject(pageQuery),
    result: z.array(documentSchema),
    async handle(services, { http, params, query }) {
      const kb = await services.catalogue.kb(params.kb);
      return openPage(http, query, async (page) => listDocuments(await contextOf(services), { kb, ...page }));
    },
  }),
  endpoint({
    id: "listSkipped",
    method: "get",
    path: "/kbs/{kb}/skipped",
    summary: "List what could not be read when it was added",
    needs: "read",
    query: z.strictObject(pageQuery),
    result: addedSchema.shape.skipped,
    async handle(services, { http, params, query }) {
      const kb = await services.catalogue.kb(params.kb);
      return pageOf(http, query, await listSkipped(await contextOf(services), { kb }));
    },
  }),
  endpoint({
    id: "addDocument",
    method: "post",
    path: "/kbs/{kb}/documents",
    summary: "Upload one file. The same name again replaces it",
    needs: "work",
    query: z.strictObject({
      name: z
        .string()
        .regex(/^[^/\\\p{Cc}]{1,255}$/u, "Give a file's name without its folder")
        .describe("The file's name, whose ending tells its type."),
    }),
    upload: "bytes",
    body: z.instanceof(Uint8Array).meta({ type: "string", format: "binary" }),
    result: addedSchema,
    async handle(services, { params, query, body, signal }) {
      const kb = await services.catalogue.kb(params.kb);
      const context = await contextOf(services, { signal: signal() });
      return services.jobs.run(() => addContent(context, { kb, files: [{ name: query.name, bytes: body }] }));
    },
  }),
  endpoint({
    id: "rateDocument",
    method: "patch",
    path: "/kbs/{kb}/documents",
    summary: "Say how far to trust a document, from 0 to 5",
    needs: "judge",
    query: z.strictObject({ doc }),
    body: z.strictObject({ rating: z.int().min(0).max(5).nullable() }),
    result: documentSchema,
    handle: async (services, { params, query, body }) =>
      rateDocument(await contextOf(services), {
        kb: await services.catalogue.kb(params.kb),
        ...query,
        ...body,
      }),
  }),
  endpoint({
    id: "removeDocument",
    method: "delete",
    path: "/kbs/{kb}/documents",
    summary: "Remove a document from the knowledge base",
    needs: "judge",
    query: z.strictObject({ doc }),
    result: z.object({ removed: z.int(), rescored: z.int() }),
    handle: async (services, { params, query }) =>
      removeDocuments(await contextOf(services), {
        kb: await services.catalogue.kb(params.kb),
        docs: [query.doc],
      }),
  }),
  endpoint({
    id: "searchKb",
    method: "get",
    path: "/kbs/{kb}/search",
    summary: "Search the documents",
    needs: "read",
    query: z.strictObject({ query: text, limit: z.coerce.number().int().min(1).max(100).optional() }),
    result: searchSchema,
    handle: async (services, { params, query }) =>
      searchKb(await contextOf(services), { kb: await services.catalogue.kb(params.kb), ...query }),
  }),
  endpoint({
    id: "scoreClaim",
    method: "post",
    path: "/kbs/{kb}/claim",
    summary: "Score a statement against the documents",
    needs: "work",
    body: z.strictObject({ text }),
    result: claimSchema,
    handle: async (services, { params, body, signal }) =>
      scoreClaim(await contextOf(services, { signal: signal() }), {
        kb: await services.catalogue.kb(params.kb),
        ...body,
      }),
  }),
];
