import * as z from "zod";
import { deleteMap, exportMap, getMap, listMaps, research, undoMap } from "../../research/index.js";
import { EXPORT_FORMATS } from "../../research/types.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { pageOf, pageQuery } from "../paging.js";
import { contextOf, kbOfMap, mapContext } from "../research-access.js";
import { changeSchema, mapSchema, mapSummarySchema, researchSchema } from "../schemas/maps.js";

const name = z.string().min(1).max(200).optional();

export const mapRoutes: Endpoint[] = [
  endpoint({
    id: "research",
    method: "post",
    path: "/research",
    summary: "Answer an instruction from the documents, on a map. Its loops show as `progress` events",
    needs: "work",
    body: z.strictObject({
      instruction: z.string().trim().min(1).max(10_000),
      kb: name.describe("The default is the map's own, or `default`."),
      map: name.describe("The default is the knowledge base's name."),
      maxTokens: z.int().positive().optional(),
      docs: z
        .array(z.string().min(1))
        .max(1000)
        .optional()
        .describe("Keep to these documents: paths, file names or words of a title."),
      authors: z
        .array(z.string().min(1))
        .max(100)
        .optional()
        .describe("Keep to the documents by any of these family names."),
      years: z.string().optional().describe("Keep to these years: 2020, 2018-2020, 2020- or -2019."),
    }),
    result: researchSchema,
    async handle(services, { body, signal }) {
      const map = body.map ?? body.kb ?? "default";
      const own = await kbOfMap(services, map);
      const kb = await services.catalogue.kb(body.kb ?? own ?? "default");
      const context = await contextOf(services, {
        signal: signal(),
        onProgress: ({ role, loop, message }) =>
          services.feed.publish({ type: "progress", id: map, state: role, loop: loop ?? undefined, message }),
      });
      return services.jobs.run(() => research(context, { ...body, kb, map }));
    },
  }),
  endpoint({
    id: "listMaps",
    method: "get",
    path: "/maps",
    summary: "List mindmaps",
    needs: "read",
    query: z.strictObject(pageQuery),
    result: z.array(mapSummarySchema),
    async handle(services, { http, query }) {
      const offered = await services.catalogue.kbFilter();
      return pageOf(
        http,
        query,
        (await listMaps(await contextOf(services))).filter((map) => offered(map.kb)),
      );
    },
  }),
  endpoint({
    id: "getMap",
    method: "get",
    path: "/maps/{map}",
    summary: "Show a map with every score and citation",
    needs: "read",
    result: mapSchema,
    handle: async (services, { params }) => getMap(await mapContext(services, params.map), params),
  }),
  endpoint({
    id: "deleteMap",
    method: "delete",
    path: "/maps/{map}",
    summary: "Delete a map",
    needs: "judge",
    result: z.object({ map: z.string() }),
    async handle(services, { params }) {
      await deleteMap(await mapContext(services, params.map), params);
      return params;
    },
  }),
  endpoint({
    id: "exportMap",
    method: "get",
    path: "/maps/{map}/export",
    summary: "Write a map out in another format",
    needs: "read",
    query: z.strictObject({ format: z.enum(EXPORT_FORMATS).default("markdown") }),
    // The content travels inside JSON, so that an HTML export is never a page of this server.
    result: z.object({ content: z.string(), mediaType: z.string(), extension: z.string() }),
    handle: async (services, { params, query }) =>
      exportMap(await mapContext(services, params.map), { ...params, ...query }),
  }),
  endpoint({
    id: "undoMap",
    method: "post",
    path: "/maps/{map}/undo",
    summary: "Take back the last change to a map",
    needs: "work",
    result: changeSchema,
    handle: async (services, { params }) => undoMap(await mapContext(services, params.map), params),
  }),
];
