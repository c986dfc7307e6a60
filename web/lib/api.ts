import { explain } from "./plain-words.js";
import { token } from "./session.js";

type Query = Record<string, string | number | undefined>;

export interface RequestOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** A file is sent as it is, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
}

/** A path below the API, with every part escaped and empty parameters left out. */
export function pathOf(parts: readonly string[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `${parts.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** Throws an Error whose message is fit to show. A refused token signs the page out. */
export async function request(
  path: string,
  { method, body, signal }: RequestOptions = {},
): Promise<Response> {
  const sent = token.get();
  const response = await fetch(`api/${path}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { Authorization: `Bearer ${sent}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch((cause: unknown) => {
    throw signal?.aborted
      ? cause
      : new Error("The server cannot be reached. Try again when the page says Live.");
  });
  if (response.ok) return response;
  if (response.status === 401 && token.get() === sent) token.set("");
  const failure = await response.json().catch(() => undefined);
  throw new Error(explain(failure?.error));
}

export async function call<T>(path: string, options?: RequestOptions): Promise<T> {
  return (await request(path, options)).json();
}
