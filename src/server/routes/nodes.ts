import * as z from "zod";
import type { OptionsOf } from "../../research/worker/operations.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { editInWorker, requireOfferedMap } from "../research-access.js";
import { changeSchema } from "../schemas/maps.js";

type Command =
  "editNode" | "deleteNode" | "moveNode" | "soften" | "addSources" | "counterClaim" | "reviewNode";

const text = z.string().trim().min(1).max(10_000);
const nothing = z.strictObject({});
const wording = z.strictObject({ text: text.optional().describe("Your own words, in place of Credence's.") });

/** The route that runs a command on one node. Its id is the command's name. */
function onNode<Name extends Command>(
  route: { id: Name; summary: string; verb?: string } & Partial<Pick<Endpoint, "method" | "needs">>,
  body?: z.ZodType<Omit<OptionsOf<Name>, "map" | "node">>,
): Endpoint {
  return endpoint({
    method: "post",
    needs: "work",
    ...route,
    path: `/maps/{map}/nodes/{node}${route.verb ? `/${route.verb}` : ""}` as "/maps/{map}/nodes/{node}",
    body,
    result: changeSchema,
    async handle(services, call) {
      await requireOfferedMap(services, call.params.map);
      return editInWorker<Command>(services, call, route.id, { ...call.body, ...call.params });
    },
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
    async handle(services, call) {
      await requireOfferedMap(services, call.params.map);
      return editInWorker(services, call, "addNode", { ...call.params, ...call.body });
    },
  }),
  onNode(
    { id: "editNode", method: "patch", summary: "Reword a node, and score it again" },
    z.strictObject({ text }),
  ),
  onNode({ id: "deleteNode", method: "delete", summary: "Delete a node and all below it" }),
  onNode(
    { id: "moveNode", verb: "move", summary: "Move a node under another" },
    z.strictObject({ parent: z.string(), index: z.int().min(0).optional() }),
  ),
  onNode({ id: "soften", verb: "soften", summary: "Reword a claim to match its evidence" }, wording),
  onNode({ id: "addSources", verb: "sources", summary: "Look for more evidence on a claim" }, nothing),
  onNode({ id: "counterClaim", verb: "counter", summary: "Add the opposing view beside a claim" }, wording),
  onNode(
    { id: "reviewNode", verb: "review", needs: "judge", summary: "Mark a flagged claim as reviewed" },
    nothing,
  ),
];
