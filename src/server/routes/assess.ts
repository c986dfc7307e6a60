import * as z from "zod";
import { assess } from "../../assess/assess.js";
import { checkPlan } from "../../assess/check/check-plan.js";
import { checkTask } from "../../assess/check/check-task.js";
import type { AssessmentRecord } from "../../assess/types.js";
import { CredenceError } from "../../platform/errors.js";
import { type Entry, getEntry } from "../../records/journal.js";
import { parseTranscript } from "../../transcript/read.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { journalPage, journalPageQuery } from "../paging.js";
import { projectFilter, settingsFolder } from "../projects.js";
import { projectName } from "../schemas/access.js";
import {
  type AssessmentRow,
  assessmentRecordSchema,
  assessmentRowSchema,
  assessmentSchema,
  planCheckSchema,
  taskCheckSchema,
} from "../schemas/assessment.js";

const prose = z.string().trim().min(1).max(100_000);

function rowOf({ seq, id, at, project, agent, body }: Entry<AssessmentRecord>): AssessmentRow {
  const { format, score, level, action } = body.assessment;
  const title = (body.task || body.excerpt[0]?.text || id).slice(0, 200);
  return { seq, id, at, project, agent, title, format, score, level, action };
}

export const assessRoutes: Endpoint[] = [
  endpoint({
    id: "assess",
    method: "post",
    path: "/assess",
    summary: "Score a transcript or a message",
    needs: "work",
    upload: "json",
    body: z
      .strictObject({
        transcript: z
          .string()
          .min(1)
          .optional()
          .describe("The content of a transcript, in any format that is read."),
        text: z.string().min(1).optional().describe("Prose. It is never taken for a format."),
        diff: z.string().optional(),
        task: prose.optional(),
        project: projectName,
      })
      .refine(
        (body) => (body.text === undefined) !== (body.transcript === undefined),
        "Give `transcript` or `text`",
      ),
    result: assessmentSchema,
    async handle(services, { body: { text, diff, task, ...body }, caller }) {
      const transcript = body.transcript === undefined ? undefined : await parseTranscript(body.transcript);
      return assess(
        { text, transcript, diff, task },
        {
          db: services.db,
          cwd: await settingsFolder(services, body.project),
          project: await projectFilter(services, body.project),
          agent: caller.role === "agent" ? caller.name : undefined,
          source: "api",
        },
      );
    },
  }),
  endpoint({
    id: "listAssessments",
    method: "get",
    path: "/assessments",
    summary: "List past assessments, newest first",
    needs: "read",
    query: z.strictObject({ project: z.string().optional(), ...journalPageQuery }),
    result: z.array(assessmentRowSchema),
    async handle(services, { http, query }) {
      const filter = { ...query, kind: "assessment", project: await projectFilter(services, query.project) };
      return (await journalPage<AssessmentRecord>(services.db, http, filter)).map(rowOf);
    },
  }),
  endpoint({
    id: "getAssessment",
    method: "get",
    path: "/assessments/{id}",
    summary: "Show an assessment with the steps of its transcript",
    needs: "read",
    result: assessmentRecordSchema,
    async handle({ db }, { params }) {
      const entry = await getEntry<AssessmentRecord>(db, params.id);
      if (entry.kind !== "assessment")
        throw new CredenceError("not-found", `${entry.id} is not an assessment.`);
      const { assessment, excerpt, steps } = entry.body;
      return { ...rowOf(entry), assessment, excerpt, steps };
    },
  }),
  endpoint({
    id: "checkTask",
    method: "post",
    path: "/check",
    summary: "Look for trouble in a task before work starts",
    needs: "work",
    body: z.strictObject({ text: prose, project: projectName }),
    result: taskCheckSchema,
    handle: async (services, { body, signal }) =>
      checkTask(body.text, {
        db: services.db,
        cwd: await settingsFolder(services, body.project),
        signal: signal(),
      }),
  }),
  endpoint({
    id: "checkPlan",
    method: "post",
    path: "/check/plan",
    summary: "Score each step of a plan",
    needs: "work",
    body: z.strictObject({ text: prose, project: projectName }),
    result: planCheckSchema,
    handle: async (services, { body, signal }) =>
      checkPlan(body.text, {
        db: services.db,
        cwd: await settingsFolder(services, body.project),
        signal: signal(),
      }),
  }),
];
