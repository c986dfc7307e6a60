import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { CredenceError } from "../../platform/errors.js";
import { takeBackAnswer } from "../../records/held-answers.js";
import { countItems, getItem, listItems, openItem } from "../../records/inbox.js";
import type { AnswerKind, InboxItem } from "../../records/inbox-item.js";
import { allowAlways } from "../../verify/permission/allow-always.js";
import { type Endpoint, endpoint, type Services } from "../endpoint.js";
import { announcePage, pageQuery } from "../paging.js";
import { mayReach, projectFilter } from "../projects.js";
import { inboxItemSchema, inboxStatus, inboxSummarySchema } from "../schemas/records.js";

const word = z.string().max(200).optional();
const prose = z.string().max(100_000);

/** The item as soon as it is no longer open, or as it stands when the time is up. */
async function awaitAnswer(
  { db, feed }: Services,
  id: string,
  ms: number,
  signal: AbortSignal,
): Promise<InboxItem> {
  const deadline = Date.now() + ms;
  let changed = new AbortController();
  signal.addEventListener("abort", () => changed.abort());
  const stopListening = await feed.listen((event) => {
    if (event.type === "reset" || event.id === id) changed.abort();
  });
  try {
    for (;;) {
      changed = new AbortController();
      const item = await getItem(db, id);
      if (item.status !== "open" || signal.aborted || Date.now() >= deadline) return item;
      await sleep(deadline - Date.now(), undefined, { signal: changed.signal }).catch(() => {});
    }
  } finally {
    stopListening();
  }
}

function answerRoute(kind: AnswerKind, summary: string): Endpoint {
  return endpoint({
    id: `${kind}Item`,
    method: "post",
    path: `/inbox/{id}/${kind}`,
    summary,
    needs: "judge",
    body: z.strictObject({
      text: kind === "guide" ? prose.trim().min(1) : prose.optional(),
      hold: z
        .number()
        .min(0)
        .max(60)
        .optional()
        .describe("Seconds in which it can be taken back. Default: none."),
    }),
    result: inboxItemSchema,
    handle: ({ answers }, { params, body: { text, hold = 0 }, caller }) =>
      answers.give(params.id, { kind, text, by: caller.name }, Math.round(hold * 1000)),
  });
}

export const inboxRoutes: Endpoint[] = [
  endpoint({
    id: "listInbox",
    method: "get",
    path: "/inbox",
    summary: "List what needs a person, most urgent first",
    needs: "read",
    query: z.strictObject({
      status: z.enum([...inboxStatus.options, "all"]).default("open"),
      project: word,
      run: word,
      source: word,
      text: word.describe(
        "Words from the task, reason, project, agent, run, id, or the answer and who gave it.",
      ),
      held: z
        .stringbool()
        .optional()
        .describe("Only items with an answer that can be taken back, or only those without."),
      ...pageQuery,
    }),
    result: z.array(inboxSummarySchema),
    async handle(services, { http, query }) {
      const filter = { ...query, project: await projectFilter(services, query.project) };
      announcePage(http, query, await countItems(services.db, filter));
      return listItems(services.db, { ...filter, withTask: true });
    },
  }),
  endpoint({
    id: "askPerson",
    method: "post",
    path: "/inbox",
    summary: "Put a question to a person",
    needs: "work",
    body: z.strictObject({
      reason: z.string().trim().min(1).max(1000),
      task: prose.optional(),
      message: prose.optional(),
      diff: z.string().optional(),
      questions: z.array(z.string().max(1000)).max(20).optional(),
      urgency: z.number().min(0).max(1).optional(),
      project: word,
      once: word.describe("Asking again with the same key gives the first item back."),
    }),
    status: 201,
    result: inboxItemSchema,
    async handle(services, { body: { reason, urgency, project, once, ...details }, caller }) {
      // The item names no tree and no run, so approving it can never pass work that was not checked.
      return openItem(services.db, {
        reason,
        urgency,
        details,
        source: "api",
        agent: caller.name,
        project: await projectFilter(services, project),
        once: once === undefined ? undefined : `api:${caller.id}:${once}`,
      });
    },
  }),
  endpoint({
    id: "getItem",
    method: "get",
    path: "/inbox/{id}",
    summary: "Show an item with its evidence",
    needs: "read",
    query: z.strictObject({
      wait: z.coerce.number().min(0).max(300).default(0).describe("Seconds to wait for an answer."),
    }),
    result: inboxItemSchema,
    handle: (services, { params, query, signal }) =>
      query.wait > 0
        ? awaitAnswer(services, params.id, query.wait * 1000, signal())
        : getItem(services.db, params.id),
  }),
  answerRoute("approve", "Approve the work"),
  answerRoute("reject", "Reject the work"),
  answerRoute("guide", "Send the work back with guidance"),
  endpoint({
    id: "takeBackAnswer",
    method: "post",
    path: "/inbox/{id}/undo",
    summary: "Take back your own answer while it is held",
    needs: "judge",
    result: inboxItemSchema,
    handle: ({ db }, { params, caller }) => takeBackAnswer(db, params.id, caller.name),
  }),
  endpoint({
    id: "allowFinding",
    method: "post",
    path: "/inbox/{id}/allow",
    summary: "Allow one of the item's findings from now on, in the project's credence.yaml",
    needs: "judge",
    body: z.strictObject({
      allow: z.string().max(5000).describe("The finding's `allow`."),
      reason: z.string().trim().min(1).max(500),
    }),
    result: z.object({ file: z.string() }),
    async handle(services, { params, body, caller }) {
      const item = await getItem(services.db, params.id);
      if (!(await mayReach(services, caller, item.project)))
        throw new CredenceError(
          "forbidden",
          "This server does not offer that project, so only an admin can change it.",
        );
      return { file: await allowAlways(item, body.allow, `${body.reason} (${caller.name})`) };
    },
  }),
];
