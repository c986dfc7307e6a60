import type { Context } from "hono";
import * as z from "zod";
import type { Queries } from "../platform/store/database.js";
import { type Entry, type JournalQuery, listEntries } from "../records/journal.js";

const limit = z.coerce.number().int().min(1).max(1000).default(100);
export const pageQuery = { limit, offset: z.coerce.number().int().min(0).max(1e9).default(0) };
export const journalPageQuery = {
  limit,
  before: z.coerce.number().int().optional().describe("Only entries with a smaller `seq`."),
};

export interface Page {
  limit: number;
  offset: number;
}

/** Points `Link` at the same list with one parameter changed. It is relative, so it holds behind a proxy. */
function linkNext(http: Context, name: string, value: number): void {
  const url = new URL(http.req.url);
  url.searchParams.set(name, String(value));
  http.header("Link", `<${url.pathname}${url.search}>; rel="next"`);
}

/** Announces the size of the whole list, and the next page if there is one. */
export function announcePage(http: Context, page: Page, total: number): void {
  http.header("X-Total-Count", String(total));
  if (page.offset + page.limit < total) linkNext(http, "offset", page.offset + page.limit);
}

/** One page of a list that is already in memory. */
export function pageOf<T>(http: Context, page: Page, all: readonly T[]): T[] {
  announcePage(http, page, all.length);
  return all.slice(page.offset, page.offset + page.limit);
}

/** One page of the journal. It goes by `seq`, so that new entries do not shift it. */
export async function journalPage<Body>(
  db: Queries,
  http: Context,
  query: JournalQuery & { limit: number },
): Promise<Entry<Body>[]> {
  const entries = await listEntries<Body>(db, { ...query, limit: query.limit + 1 });
  const page = entries.slice(0, query.limit);
  if (entries.length > page.length) linkNext(http, "before", page.at(-1)?.seq ?? 0);
  return page;
}

/** One page of a list whose length is not known. `read` is asked for one row more. */
export async function openPage<T>(
  http: Context,
  page: Page,
  read: (page: Page) => Promise<T[]>,
): Promise<T[]> {
  const rows = await read({ offset: page.offset, limit: page.limit + 1 });
  if (rows.length > page.limit) linkNext(http, "offset", page.offset + page.limit);
  return rows.slice(0, page.limit);
}
