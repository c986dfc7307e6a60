import * as z from "zod";
import { handoff } from "../../hosts/handoff.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { projectName } from "../schemas/access.js";

const lines = z.array(z.string());

export const handoffRoutes: Endpoint[] = [
  endpoint({
    id: "getHandoff",
    method: "get",
    path: "/handoff",
    summary: "Brief the next agent or person on a project's latest work",
    needs: "read",
    query: z.strictObject({ project: projectName, run: z.string().max(200).optional() }),
    result: z
      .object({
        task: z.string().nullable(),
        score: z.number().nullable(),
        action: z.enum(["accept", "retry", "escalate"]).nullable(),
        summary: z.string(),
        decision: z.string().nullable(),
        stale: z.boolean().describe("The files have changed since that decision."),
        verified: lines,
        assumed: lines,
        open: lines,
        files: lines,
      })
      .meta({ id: "Handoff" }),
    async handle({ db, catalogue, jobs }, { query }) {
      const { path: cwd } = await catalogue.project(query.project);
      return jobs.run(() => handoff({ db, cwd, run: query.run }));
    },
  }),
];
