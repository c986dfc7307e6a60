import type { SqlValue } from "./database.js";

/** The SQLite driver cuts a string at NUL, and PostgreSQL refuses one. */
export function withoutNul(params: readonly SqlValue[]): SqlValue[] {
  return params.map((value) => (typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value));
}
