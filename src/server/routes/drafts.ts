import * as z from "zod";
import { deleteDraft, keepDraft, listDrafts } from "../../research/factcheck/drafts.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { pageOf, pageQuery } from "../paging.js";
import { editInWorker, inWorker, ownDraft } from "../research-access.js";
import { draftExportSchema, draftSchema, draftSummarySchema, rewordingSchema } from "../schemas/factcheck.js";
import { fileUpload } from "../schemas/knowledge.js";

export const draftRoutes: Endpoint[] = [
  endpoint({
    id: "keepDraft",
    method: "post",
    path: "/kbs/{kb}/drafts",
    summary: "Keep a draft, for a `factcheck` job. Only you can see it",
    needs: "work",
    ...fileUpload,
    status: 201,
    result: draftSummarySchema,
    handle: async ({ db, catalogue }, { caller, params, query, body }) =>
      keepDraft({ db, by: caller.name }, { kb: await catalogue.kb(params.kb), ...query, bytes: body }),
  }),
  endpoint({
    id: "listDrafts",
    method: "get",
    path: "/kbs/{kb}/drafts",
    summary: "List your drafts",
    needs: "read",
    query: z.strictObject(pageQuery),
    result: z.array(draftSummarySchema),
    handle: async ({ db, catalogue }, { http, caller, params, query }) =>
      pageOf(http, query, await listDrafts({ db, by: caller.name }, { kb: await catalogue.kb(params.kb) })),
  }),
  endpoint({
    id: "getDraft",
    method: "get",
    path: "/drafts/{id}",
    summary: "Show a draft with what was found for each sentence",
    needs: "read",
    result: draftSchema,
    handle: (services, call) => ownDraft(services, call, call.params.id),
  }),
  endpoint({
    id: "deleteDraft",
    method: "delete",
    path: "/drafts/{id}",
    summary: "Delete a draft",
    needs: "work",
    result: z.object({ id: z.string() }),
    async handle(services, call) {
      const { id } = await ownDraft(services, call, call.params.id);
      await deleteDraft({ db: services.db, by: call.caller.name }, { id });
      return { id };
    },
  }),
  endpoint({
    id: "rewordSentence",
    method: "post",
    path: "/drafts/{id}/reword",
    summary: "Reword a checked sentence, given by its `place` and its text, and check it again",
    needs: "work",
    body: z.strictObject(rewordingSchema.omit({ line: true }).shape),
    result: draftSchema,
    async handle(services, call) {
      const { id } = await ownDraft(services, call, call.params.id);
      return editInWorker(services, call, "rewordSentence", { id, ...call.body });
    },
  }),
  endpoint({
    id: "undoRewording",
    method: "post",
    path: "/drafts/{id}/undo",
    summary: "Take back the last rewording",
    needs: "work",
    result: draftSchema,
    async handle(services, call) {
      const { id } = await ownDraft(services, call, call.params.id);
      return editInWorker(services, call, "undoRewording", { id });
    },
  }),
  endpoint({
    id: "exportDraft",
    method: "get",
    path: "/drafts/{id}/export",
    summary: "Give a draft back with its rewordings, and as an annotated page",
    needs: "read",
    result: draftExportSchema,
    async handle(services, call) {
      const { id } = await ownDraft(services, call, call.params.id);
      return inWorker(services, call, "exportDraft", { id });
    },
  }),
];
