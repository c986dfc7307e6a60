import * as z from "zod";
import { getEntry, listEntries } from "../../records/journal.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { limit, linkNext } from "../paging.js";
import { projectFilter } from "../project-filter.js";
import { entrySchema } from "../schemas/records.js";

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
      since: z.coerce.number().int().optional(),
      before: z.coerce.number().int().optional().describe("Only entries with a smaller `seq`."),
      limit,
    }),
    result: z.array(entrySchema),
    async handle(services, { http, query }) {
      const project = await projectFilter(services, query.project);
      const entries = await listEntries(services.db, { ...query, project, limit: query.limit + 1 });
      const page = entries.slice(0, query.limit);
      if (entries.length > page.length) linkNext(http, "before", page.at(-1)?.seq ?? 0);
      return page;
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
];
