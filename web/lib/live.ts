import type { ServerEvent } from "../../src/server/schemas/events.js";
import { request } from "./api.js";
import { type Cell, cell } from "./cell.js";

const RETRY_MS = 2000;
const listeners = new Set<(event: ServerEvent) => void>();

export const connected: Cell<boolean> = cell(true);

export function onEvent(listener: (event: ServerEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Also for the page's own changes, which then show without waiting for the stream. */
export function emit(event: ServerEvent): void {
  for (const listener of listeners) listener(event);
}

/** EventSource cannot send a token, so the stream is read by hand. */
async function read(signal: AbortSignal): Promise<void> {
  const { body } = await request("events", { signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  connected.set(true);
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data: ")) emit(JSON.parse(line.slice(6)));
  }
}

async function follow(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await read(signal).catch(() => {});
    if (!signal.aborted) connected.set(false);
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

/** Follows the server while the tab is in view: a browser has only six connections to a host for all its tabs. */
export function stayConnected(): () => void {
  let stream = new AbortController();
  const restart = (): void => {
    stream.abort();
    stream = new AbortController();
    if (!document.hidden) void follow(stream.signal);
  };
  document.addEventListener("visibilitychange", restart);
  restart();
  return () => {
    document.removeEventListener("visibilitychange", restart);
    stream.abort();
  };
}
