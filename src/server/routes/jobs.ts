import * as z from "zod";
import { CredenceError } from "../../platform/errors.js";
import { installedSet } from "../../platform/models/local/installed.js";
import { megabytesToPull } from "../../platform/models/local/pull.js";
import type { Job, JobSpec } from "../../research/jobs.js";
import type { OperationName, OptionsOf } from "../../research/worker/operations.js";
import { type Call, type Endpoint, endpoint, type Services } from "../endpoint.js";
import { publicError } from "../failure.js";
import { pageOf, pageQuery } from "../paging.js";
import { namesFor, ownDraft } from "../research-access.js";
import { type Caller, HOLDERS } from "../roles.js";
import {
  type JobRequest,
  jobRequestSchema,
  jobSchema,
  modelsSchema,
  type Job as PublicJob,
} from "../schemas/jobs.js";

function publicJob({ result, error, ...job }: Job): PublicJob {
  return {
    ...job,
    report: job.kind === "research" ? (result as PublicJob["report"]) : null,
    added: job.kind === "ingest" ? (result as PublicJob["added"]) : null,
    error: error === null ? null : publicError(error),
  };
}

async function start(services: Services, call: Call<"/jobs", unknown, JobRequest>): Promise<Job> {
  const { body, caller } = call;
  const { name: by } = caller;
  function begin<Name extends OperationName>(
    spec: Omit<JobSpec, "kind" | "by">,
    name: Name,
    options: OptionsOf<Name>,
  ): Job {
    const turn = `${body.kind} ${spec.subject}`;
    return services.jobList.start({ ...spec, kind: body.kind, by }, (how) =>
      services.jobs.run(async () => {
        const result = await services.workers.run(name, options, {
          ...how,
          by,
          turn,
          level: body.kind === "pull" ? 1 : undefined,
        });
        // A run's claims are on its map.
        return result && { ...result, claims: undefined };
      }),
    );
  }
  switch (body.kind) {
    case "research": {
      const { map, kb } = await namesFor(services, body);
      return begin({ subject: map, kb, title: body.instruction }, "research", { ...body, map, kb });
    }
    case "ingest": {
      const kb = await services.catalogue.kb(body.kb);
      return begin({ subject: kb, kb, title: "Reading documents" }, "readUploads", body);
    }
    case "factcheck": {
      const { id, kb, name } = await ownDraft(services, call, body.draft);
      return begin({ subject: id, kb, title: `Checking ${name}` }, "checkDraft", { id, text: body.text });
    }
    case "pull":
      if (caller.role !== "admin")
        throw new CredenceError("forbidden", "Only an admin can download models onto the server.");
      return begin({ subject: "", kb: null, title: "Downloading the models" }, "pullModels", {
        cwd: services.cwd,
        multilingual: body.multilingual,
      });
  }
}

/** A draft, and so its check, is its author's alone. */
async function jobsSeenBy({ catalogue, jobList }: Services, caller: Caller): Promise<Job[]> {
  const offered = await catalogue.kbFilter();
  return jobList
    .all()
    .filter(
      ({ kind, kb, by }) => (kb === null || offered(kb)) && (kind !== "factcheck" || by === caller.name),
    );
}

async function requireJob(services: Services, caller: Caller, id: string): Promise<Job> {
  const job = (await jobsSeenBy(services, caller)).find((each) => each.id === id);
  if (job) return job;
  throw new CredenceError(
    "not-found",
    "There is no such job. A restart ends all jobs, and keeps what they had done.",
  );
}

export const jobRoutes: Endpoint[] = [
  endpoint({
    id: "startJob",
    method: "post",
    path: "/jobs",
    summary: "Start research, an ingest, a fact check or a model pull. Its steps show as `job` events",
    needs: "work",
    upload: "json",
    body: jobRequestSchema,
    status: 202,
    result: jobSchema,
    handle: async (services, call) => publicJob(await start(services, call)),
  }),
  endpoint({
    id: "listJobs",
    method: "get",
    path: "/jobs",
    summary: "List this server's jobs, the newest first",
    needs: "read",
    query: z.strictObject({
      ...pageQuery,
      kb: z.string().optional().describe("Only its jobs, and model pulls."),
    }),
    result: z.array(jobSchema),
    async handle(services, { http, query, caller }) {
      const jobs = (await jobsSeenBy(services, caller)).filter(
        ({ kb }) => !query.kb || (kb ?? query.kb) === query.kb,
      );
      return pageOf(http, query, jobs).map(publicJob);
    },
  }),
  endpoint({
    id: "getJob",
    method: "get",
    path: "/jobs/{id}",
    summary: "Show a job's progress, and its result once it has ended",
    needs: "read",
    result: jobSchema,
    handle: async (services, { caller, params }) => publicJob(await requireJob(services, caller, params.id)),
  }),
  endpoint({
    id: "stopJob",
    method: "post",
    path: "/jobs/{id}/stop",
    summary: "Stop a job within a second, and keep what it has done",
    needs: "work",
    result: jobSchema,
    async handle(services, { caller, params }) {
      const job = await requireJob(services, caller, params.id);
      if (job.by !== caller.name && !HOLDERS.judge.includes(caller.role))
        throw new CredenceError("forbidden", `Only ${job.by}, a reviewer or an admin can stop this job.`);
      await services.jobList.stop(job.id);
      return publicJob(job);
    },
  }),
  endpoint({
    id: "getModels",
    method: "get",
    path: "/models",
    summary: "Say whether the local models are set up",
    needs: "read",
    result: modelsSchema,
    async handle() {
      const set = await installedSet();
      return {
        level: set ? 2 : 1,
        multilingual: set?.multilingual ?? false,
        megabytes: await megabytesToPull(),
        multilingualMegabytes: await megabytesToPull(undefined, true),
      };
    },
  }),
];
