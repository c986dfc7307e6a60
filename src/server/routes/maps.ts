import * as z from "zod";
import { exportMap } from "../../research/map/export/formats.js";
import { createMap, deleteMap, getMap, listMaps } from "../../research/map/maps.js";
import { EXPORT_FORMATS, type Progress } from "../../research/types.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { pageOf, pageQuery } from "../paging.js";
import { editInWorker, freshenMap, inWorker, namesFor, requireOfferedMap } from "../research-access.js";
import {
  changeSchema,
  instructionSchema,
  mapSchema,
  mapSummarySchema,
  researchSchema,
} from "../schemas/maps.js";

function turnRoute(direction: "undo" | "redo", summary: string): Endpoint {
  const id = `${direction}Map` as const;
  return endpoint({
    id,
    method: "post",
    path: `/maps/{map}/${direction}`,
    summary,
    needs: "work",
    result: changeSchema,
    handle: async (services, call) =>
      editInWorker(services, call, id, { map: (await requireOfferedMap(services, call.params.map)).name }),
  });
}

export const mapRoutes: Endpoint[] = [
  endpoint({
    id: "research",
    method: "post",
    path: "/research",
    summary: "Answer an instruction from the documents, on a map. Its loops show as `progress` events",
    needs: "work",
    body: instructionSchema,
    result: researchSchema,
    async handle(services, call) {
      const names = await namesFor(services, call.body);
      const onProgress = ({ role, loop, message }: Progress): void =>
        services.feed.publish({
          type: "progress",
          id: names.map,
          state: role,
          loop: loop ?? undefined,
          message,
        });
      return services.jobs.run(() =>
        inWorker(services, call, "research", { ...call.body, ...names }, { onProgress }),
      );
    },
  }),
  endpoint({
    id: "createMap",
    method: "post",
    path: "/maps",
    summary: "Make an empty map, and its knowledge base if that is new",
    needs: "work",
    body: z.strictObject({ map: z.string(), kb: z.string() }),
    status: 201,
    result: changeSchema,
    handle: async ({ db, catalogue }, { body }) =>
      createMap({ db }, { ...body, kb: await catalogue.kb(body.kb) }),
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
        (await listMaps({ db: services.db })).filter((map) => offered(map.kb)),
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
    async handle(services, call) {
      await freshenMap(services, call, call.params.map);
      return getMap({ db: services.db, by: call.caller.name }, call.params);
    },
  }),
  endpoint({
    id: "deleteMap",
    method: "delete",
    path: "/maps/{map}",
    summary: "Delete a map",
    needs: "judge",
    result: z.object({ map: z.string() }),
    async handle(services, { params }) {
      await requireOfferedMap(services, params.map);
      await deleteMap({ db: services.db }, params);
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
    async handle(services, call) {
      await freshenMap(services, call, call.params.map);
      return exportMap({ db: services.db, by: call.caller.name }, { ...call.params, ...call.query });
    },
  }),
  turnRoute("undo", "Take back your own last change to a map"),
  turnRoute("redo", "Make again the change that you last took back"),
];
