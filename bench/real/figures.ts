import { quantile } from "../measure.js";
import type { Result } from "./judge.js";

export function share<Row>(rows: readonly Row[], counts: (row: Row) => boolean): string {
  const count = rows.filter(counts).length;
  return rows.length === 0
    ? "none"
    : `${count} of ${rows.length} (${Math.round((100 * count) / rows.length)}%)`;
}

export function median(results: readonly Result[], field: "seconds" | "cpuSeconds" | "load"): string {
  const values = results.map((result) => result[field]);
  return quantile(values, 0.5).toFixed(1);
}

export const isAccepted = ({ verdict }: Result): boolean => verdict?.action === "accept";
export const isSentBack = ({ verdict }: Result): boolean => verdict?.action === "retry";

/** A command check ran tests to a result. */
export function ranTests({ verdict }: Result): boolean {
  return (verdict?.checks ?? []).some(
    ({ type, status, detail }) =>
      type === "command" &&
      (status === "passed" || status === "failed") &&
      /\b[1-9][\d,]* (\w+ )?(tests?|passed)\b/.test(detail),
  );
}
