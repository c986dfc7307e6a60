import { CredenceError } from "./errors.js";

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3600_000 };

/** Milliseconds, from such as `90s`, `2m` or `1m30s`. A bare number is seconds. */
export function parseDuration(text: string): number {
  const written = text.trim().toLowerCase();
  const parts = [...written.slice(0, 40).matchAll(/(\d+(?:\.\d+)?) ?(?:(ms|s|m|h)|$)/gy)];
  const ms = parts.reduce((sum, [, count, unit = "s"]) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
  if (ms >= 1 && parts.map(([part]) => part).join("") === written) return Math.round(ms);
  throw new CredenceError(
    "bad-usage",
    `"${text.slice(0, 40)}" is not a length of time. Write it as 90s, 2m or 1m30s.`,
  );
}
