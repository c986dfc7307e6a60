import { useEffect, useState } from "react";
import type { ServerEvent } from "../../src/server/schemas/events.js";
import { request } from "./api.js";
import { onEvent } from "./live.js";

export interface Loaded<T> {
  data?: T;
  error?: string;
  /** Of a list: its whole length where known, and whether another page follows. */
  total?: number;
  more?: boolean;
  /** True while `data` is that of an earlier path. */
  stale?: boolean;
}

interface Options {
  /** Reads again after such an event. */
  on?: ServerEvent["type"];
  /** Only after events about this one thing. */
  id?: string;
  /** Goes on giving the last path's data until the new path's has come. */
  keep?: boolean;
  /** The least time between two reads. */
  pauseMs?: number;
}

/** Reads `path`, and keeps it fresh. A burst of events costs one more read, not one each. */
export function useApi<T>(path: string | null, { on, id, keep, pauseMs = 250 }: Options = {}): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { path?: string }>({});
  useEffect(() => {
    if (path === null) return undefined;
    const left = new AbortController();
    let reading = false;
    let again = false;
    const load = async (): Promise<void> => {
      again = reading;
      if (reading) return;
      reading = true;
      try {
        const response = await request(path, { signal: left.signal });
        const { headers } = response;
        const total = headers.has("X-Total-Count") ? Number(headers.get("X-Total-Count")) : undefined;
        const data = await response.json();
        if (!left.signal.aborted) setState({ path, data, total, more: headers.has("Link") });
      } catch (error) {
        if (left.signal.aborted) return;
        setState((old) => ({ ...(old.path === path && old), path, error: (error as Error).message }));
      }
      await new Promise((wake) => setTimeout(wake, pauseMs));
      reading = false;
      if (again) await load();
    };
    void load();
    const stopListening = onEvent((event) => {
      const concerned = event.type === on && (id === undefined || event.id === undefined || event.id === id);
      if (concerned || event.type === "ready" || event.type === "reset") void load();
    });
    return () => {
      left.abort();
      stopListening();
    };
  }, [path, on, id, pauseMs]);
  if (state.path === path) return state;
  return keep ? { ...state, stale: true } : {};
}

/** `value`, once it has stood still for a moment. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 150);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
