import * as z from "zod";
import { CredenceError } from "../../platform/errors.js";
import { cancelRun, getRun, listRuns, startRun } from "../../workflow/runs.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { openPage, pageQuery } from "../paging.js";
import { projectFilter } from "../projects.js";
import { projectName } from "../schemas/access.js";
import { limitFields, runSchema, runStatus, runSummarySchema } from "../schemas/runs.js";

export const runRoutes: Endpoint[] = [
  endpoint({
    id: "listRuns",
    method: "get",
    path: "/runs",
    summary: "List runs, newest first",
    needs: "read",
    query: z.strictObject({ status: runStatus.optional(), project: z.string().optional(), ...pageQuery }),
    result: z.array(runSummarySchema),
    async handle(services, { http, query }) {
      const project = await projectFilter(services, query.project);
      return openPage(http, query, (page) =>
        listRuns(services.db, { status: query.status, project, ...page }),
      );
    },
  }),
  endpoint({
    id: "startRun",
    method: "post",
    path: "/runs",
    summary: "Start a registered chart. The run goes on after the answer",
    needs: "work",
    body: z.strictObject({
      chart: z
        .string()
        .max(200)
        .optional()
        .describe("A name from /api/charts. Only an admin may leave it out, for the built-in chart."),
      inputs: z
        .record(z.string().max(200), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))
        .optional(),
      project: projectName.describe("For the built-in chart. A registered one runs where it was registered."),
    }),
    status: 202,
    result: z.object({ ...runSchema.shape, warnings: z.array(z.string()) }),
    async handle({ db, catalogue, runs }, { body, caller }) {
      // The built-in chart hands any prompt to an agent, which the operator has not chosen to allow.
      if (body.chart === undefined && caller.role !== "admin") {
        throw new CredenceError(
          "forbidden",
          "Name a `chart` from /api/charts. Only an admin may run the built-in one.",
        );
      }
      if (body.chart !== undefined && body.project !== undefined) {
        throw new CredenceError("bad-request", "Leave `project` out: a chart runs where it was registered.");
      }
      const chart = body.chart === undefined ? undefined : await catalogue.chart(body.chart);
      const cwd = chart?.folder ?? (await catalogue.project(body.project)).path;
      const { id, warnings } = await startRun(db, { cwd, chart: chart?.path, inputs: body.inputs });
      const run = await getRun(db, id);
      if (run.runtime === "embedded") runs.drive(id);
      return { ...run, warnings };
    },
  }),
  endpoint({
    id: "getRun",
    method: "get",
    path: "/runs/{id}",
    summary: "Show a run with its roles, timeline and spend",
    needs: "read",
    result: runSchema,
    handle: ({ db }, { params }) => getRun(db, params.id),
  }),
  endpoint({
    id: "resumeRun",
    method: "post",
    path: "/runs/{id}/resume",
    summary: "Go on with a stopped run, with higher limits if need be",
    needs: "judge",
    body: z.strictObject({ limits: z.strictObject(limitFields).optional() }),
    status: 202,
    result: runSchema,
    async handle({ db, runs }, { params, body }) {
      const run = await getRun(db, params.id);
      if (run.status === "completed" || run.status === "failed" || run.stoppedBy === "cancelled") {
        throw new CredenceError("conflict", `${run.id} is over, and cannot be resumed. Start another run.`);
      }
      runs.drive(run.id, body.limits);
      return run;
    },
  }),
  endpoint({
    id: "cancelRun",
    method: "post",
    path: "/runs/{id}/cancel",
    summary: "Stop a run for good, and withdraw its questions",
    needs: "judge",
    result: runSchema,
    handle: async ({ db }, { params }) => getRun(db, (await cancelRun(db, params.id)).id),
  }),
];
