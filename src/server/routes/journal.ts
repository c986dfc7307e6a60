import * as z from "zod";
import { describeDecision } from "../../insight/decision.js";
import { getEntry } from "../../records/journal.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { journalPage, journalPageQuery } from "../paging.js";
import { mayReach, projectFilter } from "../projects.js";
import { decisionSchema, entrySchema } from "../schemas/records.js";

const word = z.string().max(200).optional();

export const journalRoutes: Endpoint[] = [
  endpoint({
    id: "listJournal",
    method: "get",
    path: "/journal",
    summary: "List decisions, assessments, answers and outcomes, newest first",
    needs: "read",
    query: z.strictObject({
      kind: word,
      project: word,
      run: word,
      agent: word,
      lookup: word.describe("A decision's id, for its answers and outcomes."),
      text: word.describe("Words from a decision's task, reason, project, agent or run, or who judged it."),
      since: z.coerce.number().int().optional(),
      ...journalPageQuery,
    }),
    result: z.array(entrySchema),
    async handle(services, { http, query }) {
      const project = await projectFilter(services, query.project);
      return journalPage(services.db, http, { ...query, project });
    },
  }),
  endpoint({
    id: "getJournalEntry",
    method: "get",
    path: "/journal/{id}",
    summary: "Show one entry",
    needs: "read",
    result: entrySchema,
    handle: ({ db }, { params }) => getEntry(db, params.id),
  }),
  endpoint({
    id: "getDecision",
    method: "get",
    path: "/decisions/{id}",
    summary: "Show a decision with its diff, its inbox items and how it turned out",
    needs: "read",
    result: decisionSchema,
    handle: (services, { params, caller }) =>
      describeDecision(services.db, params.id, (project) => mayReach(services, caller, project)),
  }),
];
