import type { Context } from "hono";
import type * as z from "zod";
import { decodeText } from "../platform/encoding.js";
import { CredenceError, messageOf } from "../platform/errors.js";
import type { Endpoint } from "./endpoint.js";
import { LIMITS } from "./limits.js";

/** One problem for somebody who filled in a form, and has never seen the schema. */
function inPlainWords(issue: z.core.$ZodIssue): string {
  const key = issue.path.findLast((part) => typeof part === "string") ?? "request";
  const field = `The ${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).slice(0, 60)}`;
  if (issue.code === "too_big") {
    const most = issue.maximum.toLocaleString("en");
    if (issue.origin === "string") return `${field} is too long. Shorten it to ${most} characters.`;
    return issue.origin === "array"
      ? `${field} may hold ${most} at most.`
      : `${field} must be ${most} or less.`;
  }
  if (issue.code === "too_small") {
    if (issue.origin === "string" || issue.origin === "array") return `${field} is missing. Fill it in.`;
    return `${field} must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
  }
  if (issue.code === "invalid_value") return `${field} must be one of ${issue.values.join(", ")}.`;
  if (issue.code === "unrecognized_keys")
    return "This page is of another version than the server. Reload it.";
  if (issue.code === "invalid_type" && /^(?:int|number)$/.test(issue.expected))
    return `${field} must be a ${issue.expected === "int" ? "whole " : ""}number.`;
  return issue.code === "custom"
    ? issue.message
    : `${field} is missing or cannot be used. Correct it and try again.`;
}

/** Throws `bad-request`, naming the first few fields at fault. */
export function validated<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": ").slice(0, 200));
  throw new CredenceError(
    "bad-request",
    `The ${what} is not valid (${problems.join("; ")}). See /api/openapi.json.`,
    { inPage: [...new Set(parsed.error.issues.slice(0, 3).map(inPlainWords))].join(" ") },
  );
}

async function readBytes(c: Context, limit: number): Promise<Uint8Array> {
  const tooLarge = (): CredenceError =>
    new CredenceError(
      "too-large",
      `The request is larger than this route's limit of ${limit / 2 ** 20} MB.`,
      {
        inPage: `That is more than the ${limit / 2 ** 20} MB that can be sent at once. Send it in smaller parts.`,
      },
    );
  const declared = c.req.header("content-length");
  if (Number(declared) > limit) throw tooLarge();
  if (declared !== undefined) return new Uint8Array(await c.req.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling the stream would close the connection before the refusal is sent.
  for await (const chunk of c.req.raw.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** No body counts as `{}`. The media type is not checked: without cookies it guards nothing. */
export async function readBody(c: Context, { body, upload }: Endpoint): Promise<unknown> {
  if (!body) return undefined;
  const bytes = await readBytes(c, upload ? LIMITS.uploadBytes : LIMITS.bodyBytes);
  if (upload === "bytes") return bytes;
  let value: unknown;
  try {
    value = JSON.parse(decodeText(bytes).trim() || "{}");
  } catch (cause) {
    throw new CredenceError("bad-request", `The body is not JSON: ${messageOf(cause)}.`, { cause });
  }
  return validated(body, value, "body");
}
