import { useEffect, useRef, useState } from "react";
import type { ServerEvent } from "../../src/server/schemas/events.js";
import type { Report } from "../../src/server/schemas/maps.js";
import { call } from "../lib/api.js";
import { emit, onEvent } from "../lib/live.js";
import { useAction } from "../lib/use-action.js";

export interface Research {
  busy: boolean;
  error?: string;
  events: ServerEvent[];
  /** The answer to the last instruction given here. It is there even if no map came of it. */
  report?: Report;
  start(instruction: string, then: () => void): void;
  /** Hangs up. The server keeps what it has found so far. */
  stop(): void;
}

export function useResearch(map: string, kb: string): Research {
  const { busy, error, run } = useAction();
  const [events, setEvents] = useState<ServerEvent[]>([]);
  const [report, setReport] = useState<Report>();
  const request = useRef<AbortController>(undefined);
  useEffect(
    () =>
      onEvent((event) => {
        if (event.type === "progress" && event.id === map)
          setEvents((earlier) => [...earlier.slice(-200), event]);
      }),
    [map],
  );
  return {
    busy,
    error,
    events,
    report,
    start: (instruction, then) =>
      run(async () => {
        request.current = new AbortController();
        setEvents([]);
        setReport(
          await call<Report>("research", { body: { instruction, map, kb }, signal: request.current.signal }),
        );
        emit({ type: "map", id: map });
        then();
      }),
    stop: () => request.current?.abort(),
  };
}
