import * as z from "zod";
import { listDocuments, listKbs, listSkipped } from "../../research/kb/manage.js";
import { readDocument } from "../../research/kb/reading-view.js";
import { keptUploads, queueUpload } from "../../research/kb/uploads.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { openPage, pageOf, pageQuery } from "../paging.js";
import { editInWorker, inWorker } from "../research-access.js";
import {
  addedSchema,
  claimSchema,
  correctionsSchema,
  documentSchema,
  documentTextSchema,
  fileUpload,
  kbSchema,
  searchSchema,
} from "../schemas/knowledge.js";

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
      const filled = (await listKbs({ db: services.db })).filter((kb) => offered(kb.name));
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
    query: z.strictObject({
      ...pageQuery,
      text: z
        .string()
        .max(200)
        .optional()
        .describe("Only those with each of these words in their name or metadata."),
    }),
    result: z.array(documentSchema),
    async handle(services, { http, params, query }) {
      const kb = await services.catalogue.kb(params.kb);
      return openPage(http, query, async (page) =>
        listDocuments({ db: services.db }, { kb, ...query, ...page }),
      );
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
      return pageOf(http, query, await listSkipped({ db: services.db }, { kb }));
    },
  }),
  endpoint({
    id: "addDocument",
    method: "post",
    path: "/kbs/{kb}/documents",
    summary: "Upload one file, and wait until it is read. The same name again replaces it, if it can be read",
    needs: "work",
    ...fileUpload,
    result: addedSchema,
    async handle(services, call) {
      const kb = await services.catalogue.kb(call.params.kb);
      const files = [{ name: call.query.name, bytes: call.body }];
      const result = await services.jobs.run(() => inWorker(services, call, "addContent", { kb, files }));
      services.stopping.throwIfAborted();
      return result;
    },
  }),
  endpoint({
    id: "queueUpload",
    method: "post",
    path: "/kbs/{kb}/uploads",
    summary: "Queue one file for an `ingest` job. If another file has its name, it gets a number",
    needs: "work",
    ...fileUpload,
    status: 202,
    result: z.object({ name: z.string() }),
    handle: async ({ db, catalogue }, { params, query, body }) => ({
      name: await queueUpload({ db }, { kb: await catalogue.kb(params.kb), ...query, bytes: body }),
    }),
  }),
  endpoint({
    id: "listUploads",
    method: "get",
    path: "/kbs/{kb}/uploads",
    summary: "List the uploads that wait to be read",
    needs: "read",
    query: z.strictObject(pageQuery),
    result: z.array(z.string()),
    handle: async ({ db, catalogue }, { http, params, query }) =>
      pageOf(http, query, await keptUploads(db, await catalogue.kb(params.kb), true)),
  }),
  endpoint({
    id: "readDocument",
    method: "get",
    path: "/kbs/{kb}/text",
    summary: "Read a document's passages, from `offset` or around a quote",
    needs: "read",
    query: z.strictObject({
      doc,
      quote: z.string().max(10_000).optional(),
      page: z.coerce.number().int().min(1).max(1e9).optional(),
      offset: z.coerce.number().int().min(0).max(1e9).optional(),
    }),
    result: documentTextSchema,
    handle: async ({ db, catalogue }, { params, query }) =>
      readDocument({ db }, { kb: await catalogue.kb(params.kb), ...query }),
  }),
  endpoint({
    id: "rateDocument",
    method: "patch",
    path: "/kbs/{kb}/documents",
    summary: "Say how far to trust a document, from 0 to 5, or correct its metadata. Null takes either back",
    needs: "judge",
    query: z.strictObject({ doc }),
    body: z
      .strictObject({ rating: z.int().min(0).max(5).nullable(), metadata: correctionsSchema.nullable() })
      .partial()
      .refine((body) => Object.keys(body).length > 0, "Give a rating or metadata"),
    result: documentSchema,
    async handle(services, call) {
      const kb = await services.catalogue.kb(call.params.kb);
      return editInWorker(services, call, "editDocument", { kb, ...call.query, ...call.body });
    },
  }),
  endpoint({
    id: "removeDocument",
    method: "delete",
    path: "/kbs/{kb}/documents",
    summary: "Remove a document, a skipped file or a queued upload from the knowledge base",
    needs: "judge",
    query: z.strictObject({ doc }),
    result: z.object({ removed: z.int(), rescored: z.int() }),
    async handle(services, call) {
      const kb = await services.catalogue.kb(call.params.kb);
      return editInWorker(services, call, "removeDocuments", { kb, docs: [call.query.doc] });
    },
  }),
  endpoint({
    id: "searchKb",
    method: "get",
    path: "/kbs/{kb}/search",
    summary: "Search the documents",
    needs: "read",
    query: z.strictObject({ query: text, limit: z.coerce.number().int().min(1).max(100).optional() }),
    result: searchSchema,
    handle: async (services, call) =>
      inWorker(services, call, "searchKb", {
        kb: await services.catalogue.kb(call.params.kb),
        ...call.query,
      }),
  }),
  endpoint({
    id: "scoreClaim",
    method: "post",
    path: "/kbs/{kb}/claim",
    summary: "Score a statement against the documents",
    needs: "work",
    body: z.strictObject({ text }),
    result: claimSchema,
    handle: async (services, call) =>
      inWorker(services, call, "scoreClaim", {
        kb: await services.catalogue.kb(call.params.kb),
        ...call.body,
      }),
  }),
];
