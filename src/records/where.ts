import type { SqlValue } from "../platform/store/database.js";

/** A `WHERE` clause from conditions with one `?` each. Those without a value are left out. */
export function where(conditions: Record<string, SqlValue | undefined>): { sql: string; params: SqlValue[] } {
  const given = Object.entries(conditions).filter(([, value]) => value !== undefined && value !== null);
  return {
    sql: given.length > 0 ? `WHERE ${given.map(([condition]) => condition).join(" AND ")}` : "",
    params: given.map(([, value]) => value as SqlValue),
  };
}
