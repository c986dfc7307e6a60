import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { describeError, isCredenceError } from "../platform/errors.js";
import { maskSecrets } from "../platform/secrets.js";

/** Any other code is a mistake in the request. */
const STATUS: Readonly<Record<string, ContentfulStatusCode>> = {
  unauthorized: 401,
  forbidden: 403,
  "bad-host": 403,
  "bad-origin": 403,
  "not-found": 404,
  "already-answered": 409,
  "already-exists": 409,
  conflict: 409,
  "limit-too-low": 409,
  "too-large": 413,
  "rate-limited": 429,
  busy: 429,
  internal: 500,
  "no-permission": 500,
  cancelled: 503,
  "disk-full": 507,
};

export function publicError(thrown: unknown): { code: string; message: string; inPage?: string } {
  const { code, message } = describeError(thrown);
  const inPage = isCredenceError(thrown) ? thrown.inPage : undefined;
  return { code, message: maskSecrets(message), inPage: inPage && maskSecrets(inPage) };
}

/** Answers with the contract's `{error: {code, message}}`. */
export function failure(c: Context, thrown: unknown, warn: (line: string) => void): Response {
  const error = publicError(thrown);
  const { code } = error;
  const status = STATUS[code] ?? (code.startsWith("store-") || code.endsWith("-unavailable") ? 503 : 400);
  if (status >= 500 && code !== "cancelled") warn(`${c.req.method} ${c.req.path}: ${error.message}`);
  if (status >= 500 && process.env.CREDENCE_DEBUG) console.error(thrown);
  if (status === 401) c.header("WWW-Authenticate", "Bearer");
  if (code === "busy") c.header("Retry-After", "5");
  return c.json({ error }, status);
}
