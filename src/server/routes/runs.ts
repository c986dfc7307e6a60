import * as z from "zod";
import { CredenceError } from "../../platform/errors.js";
import { MAX_ISSUES } from "../../workflow/github/issues.js";
import {
  askForPullRequest,
  assertResumable,
  cancelRun,
  getRun,
  listRuns,
  pauseRun,
  reopenRun,
  resumeRun,
  startRuns,
} from "../../workflow/runs.js";
import { readRun } from "../../workflow/store/run-row.js";
import { tasksIn } from "../../workflow/task-list.js";
import { temporalAddress } from "../../workflow/temporal/settings.js";
import { type Endpoint, endpoint, type Services } from "../endpoint.js";
import { openPage, pageQuery } from "../paging.js";
import { projectFilter } from "../projects.js";
import type { Caller } from "../roles.js";
import { projectName } from "../schemas/access.js";
import { limitFields, runSchema, runStatus, runSummarySchema } from "../schemas/runs.js";

const oneRun = z.strictObject({
  chart: z
    .string()
    .max(200)
    .optional()
    .describe("A name from /api/charts. Only an admin may leave it out, for the built-in chart."),
  inputs: z
    .record(z.string().max(200), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))
    .optional(),
  project: projectName.describe("For the built-in chart. A registered one runs where it was registered."),
  pr: z.boolean().optional().describe("Open a pull request once it completes. Only for an admin."),
});

const manyRuns = oneRun.extend({
  tasks: z.string().optional().describe("One task a line, or a Markdown list."),
  issues: z
    .array(z.string().max(500))
    .min(1)
    .max(MAX_ISSUES)
    .optional()
    .describe("GitHub issues. Only for an admin."),
  label: z.string().max(200).optional().describe("Its open issues that have no run yet. Only for an admin."),
});

async function start(
  { db, catalogue, runs }: Services,
  caller: Caller,
  { chart: name, project, tasks, ...body }: z.infer<typeof manyRuns>,
): Promise<string[]> {
  // The built-in chart hands any prompt to an agent, which the operator has not chosen to allow.
  if (name === undefined && caller.role !== "admin") {
    throw new CredenceError(
      "forbidden",
      "Name a `chart` from /api/charts. Only an admin may run the built-in one.",
      {
        inPage: "Choose a chart. Only an admin may run the built-in one.",
      },
    );
  }
  if ((body.pr || body.issues || body.label !== undefined) && caller.role !== "admin")
    throw new CredenceError("forbidden", "Only an admin may use the server's GitHub account.");
  if (name !== undefined && project !== undefined)
    throw new CredenceError("bad-request", "Leave `project` out: a chart runs where it was registered.");
  const chart = name === undefined ? undefined : await catalogue.chart(name);
  const cwd = chart?.folder ?? (await catalogue.project(project)).path;
  const listed = tasks === undefined ? [] : tasksIn(tasks, "The list");
  const options = { ...body, cwd, chart: chart?.path, tasks: listed, by: caller.name };
  const drives = body.pr || !temporalAddress();
  return startRuns(db, options, ({ id }) => drives && runs.drive(id));
}

export const runRoutes: Endpoint[] = [
  endpoint({
    id: "listRuns",
    method: "get",
    path: "/runs",
    summary: "List runs, newest first",
    needs: "read",
    query: z.strictObject({
      status: runStatus.optional(),
      project: z.string().optional(),
      text: z
        .string()
        .max(200)
        .optional()
        .describe("Words from the task, chart, project or id, or an agent or a person."),
      ...pageQuery,
    }),
    result: z.array(runSummarySchema),
    async handle(services, { http, query }) {
      const project = await projectFilter(services, query.project);
      return openPage(http, query, (page) =>
        listRuns(services.db, { status: query.status, text: query.text, project, ...page }),
      );
    },
  }),
  endpoint({
    id: "startRun",
    method: "post",
    path: "/runs",
    summary: "Start a registered chart. The run goes on after the answer",
    needs: "work",
    body: oneRun,
    status: 202,
    result: runSchema,
    async handle(services, { body, caller }) {
      const [id = ""] = await start(services, caller, body);
      return getRun(services.db, id);
    },
  }),
  endpoint({
    id: "startRuns",
    method: "post",
    path: "/runs/batch",
    summary: "Start one run for each task of a list, or for each GitHub issue",
    needs: "work",
    body: manyRuns,
    status: 202,
    result: z.array(runSchema),
    async handle(services, { body, caller }) {
      const ids = await services.jobs.run(() => start(services, caller, body));
      return Promise.all(ids.map((id) => getRun(services.db, id)));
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
    summary: "Go on with a paused or stopped run, with higher limits if need be",
    needs: "judge",
    body: z.strictObject({ limits: z.strictObject(limitFields).optional() }),
    status: 202,
    result: runSchema,
    async handle({ db, runs }, { params, body, caller }) {
      const row = await readRun(db, params.id);
      await assertResumable(db, row, body.limits);
      await reopenRun(db, row, caller.name, body.limits);
      const run = await getRun(db, row.id);
      runs.drive(row.id);
      return run;
    },
  }),
  endpoint({
    id: "pauseRun",
    method: "post",
    path: "/runs/{id}/pause",
    summary: "Let the steps under way finish, and begin no other until it is resumed",
    needs: "judge",
    result: runSchema,
    async handle({ db }, { params, caller }) {
      await pauseRun(db, params.id, caller.name);
      return getRun(db, params.id);
    },
  }),
  endpoint({
    id: "openPullRequest",
    method: "post",
    path: "/runs/{id}/pull-request",
    summary: "Push the run's branch and open a pull request with the server's gh, now or when it completes",
    needs: "admin",
    result: runSchema,
    async handle({ db, jobs, stopping }, { params: { id } }) {
      await askForPullRequest(db, id);
      if ((await readRun(db, id)).status === "completed")
        await jobs.run(() => resumeRun(db, id, { signal: stopping }));
      return getRun(db, id);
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
