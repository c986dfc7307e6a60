import type { SqlValue } from "../platform/store/database.js";

/** Each condition with the value for its `?`, or a list of them. Those without a value are left out. */
export type Conditions = Record<string, SqlValue | SqlValue[] | undefined>;

export function where(conditions: Conditions): { sql: string; params: SqlValue[] } {
  const given = Object.entries(conditions).filter(([, value]) => value !== undefined && value !== null);
  return {
    sql: given.length > 0 ? `WHERE ${given.map(([condition]) => condition).join(" AND ")}` : "",
    params: given.flatMap(([, value]) => value as SqlValue | SqlValue[]),
  };
}
