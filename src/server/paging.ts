import type { Context } from "hono";
import * as z from "zod";

export const limit = z.coerce.number().int().min(1).max(1000).default(100);
export const pageQuery = { limit, offset: z.coerce.number().int().min(0).max(1e9).default(0) };

export interface Page {
  limit: number;
  offset: number;
}

/** Points `Link` at the same list with one parameter changed. It is relative, so it holds behind a proxy. */
export function linkNext(http: Context, name: string, value: number): void {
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
