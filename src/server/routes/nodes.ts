import * as z from "zod";
import type { ResearchContext } from "../../research/context.js";
import {
  addNode,
  addSources,
  counterClaim,
  deleteNode,
  editNode,
  moveNode,
  reviewNode,
  soften,
} from "../../research/index.js";
import type { MapChange } from "../../research/types.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { mapContext } from "../research-access.js";
import { changeSchema } from "../schemas/maps.js";

const text = z.string().trim().min(1).max(10_000);
const nothing = z.strictObject({});
const wording = z.strictObject({ text: text.optional().describe("Your own words, in place of Credence's.") });

/** The route that calls `command` on one node. Its id is the command's name. */
function onNode<Body extends object>(
  route: Pick<Endpoint, "id" | "summary"> & Partial<Pick<Endpoint, "method" | "needs">> & { verb?: string },
  body: z.ZodType<Body> | undefined,
  command: (
    context: ResearchContext,
    args: NoInfer<Body> & { map: string; node: string },
  ) => Promise<MapChange>,
): Endpoint {
  return endpoint({
    method: "post",
    needs: "work",
    ...route,
    path: `/maps/{map}/nodes/{node}${route.verb ? `/${route.verb}` : ""}` as "/maps/{map}/nodes/{node}",
    body,
    result: changeSchema,
    handle: async (services, call) =>
      command(await mapContext(services, call.params.map, call.signal()), { ...call.body, ...call.params }),
  });
}

export const nodeRoutes: Endpoint[] = [
  endpoint({
    id: "addNode",
    method: "post",
    path: "/maps/{map}/nodes",
    summary: "Add a claim, which is scored, or a topic",
    needs: "work",
    body: z.strictObject({
      text,
      parent: z.string().optional(),
      kind: z.enum(["claim", "topic"]).optional(),
    }),
    status: 201,
    result: changeSchema,
    handle: async (services, { params, body }) =>
      addNode(await mapContext(services, params.map), { ...params, ...body }),
  }),
  onNode(
    { id: "editNode", method: "patch", summary: "Reword a node, and score it again" },
    z.strictObject({ text }),
    editNode,
  ),
  onNode(
    { id: "deleteNode", method: "delete", summary: "Delete a node and all below it" },
    undefined,
    deleteNode,
  ),
  onNode(
    { id: "moveNode", verb: "move", summary: "Move a node under another" },
    z.strictObject({ parent: z.string(), index: z.int().min(0).optional() }),
    moveNode,
  ),
  onNode({ id: "soften", verb: "soften", summary: "Reword a claim to match its evidence" }, wording, soften),
  onNode(
    { id: "addSources", verb: "sources", summary: "Look for more evidence on a claim" },
    nothing,
    addSources,
  ),
  onNode(
    { id: "counterClaim", verb: "counter", summary: "Add the opposing view beside a claim" },
    wording,
    counterClaim,
  ),
  onNode(
    { id: "reviewNode", verb: "review", needs: "judge", summary: "Mark a flagged claim as reviewed" },
    nothing,
    reviewNode,
  ),
];
