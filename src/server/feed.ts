import { CredenceError } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import { LIMITS } from "./limits.js";
import type { ServerEvent } from "./schemas/events.js";

/** Changes to the store, whichever process made them, and the progress of this server's own work. */
export interface Feed {
  /** Resolves, once later changes are sure to be heard, to the function that stops listening. */
  listen(listener: (event: ServerEvent) => void): Promise<() => void>;
  publish(event: ServerEvent): void;
}

const POLL_MS = 400;
const WINDOW = 250;

/** The latest rows of each table. A row has changed when its `stamp` or `state` differs from the last look. */
const SOURCES: readonly { type: ServerEvent["type"]; sql: string }[] = [
  {
    type: "inbox",
    sql: "SELECT id, status AS state, updated_at AS stamp FROM inbox ORDER BY updated_at DESC",
  },
  { type: "journal", sql: "SELECT id, kind AS state, seq AS stamp FROM journal ORDER BY seq DESC" },
  { type: "run", sql: "SELECT id, status AS state, updated_at AS stamp FROM runs ORDER BY updated_at DESC" },
  {
    type: "map",
    sql: "SELECT name AS id, 'changed' AS state, updated_at AS stamp FROM maps ORDER BY updated_at DESC",
  },
  {
    type: "kb",
    sql: "SELECT name AS id, 'changed' AS state, updated_at AS stamp FROM kbs ORDER BY updated_at DESC",
  },
];

type Row = { id: string; state: string; stamp: number };
type Snapshot = ReadonlyMap<string, Row>;

/** Comparing two windows needs no clock, and catches rows that were committed out of order. */
function changesBetween(type: ServerEvent["type"], before: Snapshot, after: Snapshot): ServerEvent[] {
  const changed = [...after.values()].filter(({ id, state, stamp }) => {
    const old = before.get(id);
    return old?.stamp !== stamp || old.state !== state;
  });
  if (changed.length === WINDOW) return [{ type: "reset" }];
  const removed = after.size < WINDOW ? [...before.keys()].filter((id) => !after.has(id)) : [];
  return [
    ...changed.reverse().map(({ id, state }) => ({ type, id, state })),
    ...removed.map((id) => ({ type, id, state: "removed" })),
  ];
}

/** One poll serves all listeners, and none runs while nobody listens. */
export function createFeed(db: Queries): Feed {
  const listeners = new Set<(event: ServerEvent) => void>();
  let watching: Promise<void> | undefined;

  function publish(event: ServerEvent): void {
    for (const listener of listeners) listener(event);
  }
  function look(): Promise<Snapshot[]> {
    const window = async (sql: string): Promise<Snapshot> =>
      new Map((await db.all<Row>(`${sql} LIMIT ${WINDOW}`)).map((row) => [row.id, row]));
    return Promise.all(SOURCES.map(({ sql }) => window(sql)));
  }
  function pollAfter(before: Snapshot[]): void {
    setTimeout(async () => {
      if (listeners.size === 0) {
        watching = undefined;
        return;
      }
      // While the store is away the old snapshot stands, so nothing is missed when it returns.
      const after = await look().catch(() => before);
      SOURCES.flatMap(({ type }, index) =>
        changesBetween(type, before[index] ?? new Map(), after[index] ?? new Map()),
      ).forEach(publish);
      pollAfter(after);
    }, POLL_MS).unref();
  }
  return {
    publish,
    async listen(listener) {
      if (listeners.size >= LIMITS.listeners) {
        throw new CredenceError(
          "busy",
          `The server already has ${LIMITS.listeners} listeners. Try again shortly.`,
        );
      }
      listeners.add(listener);
      watching ??= look().then(pollAfter);
      try {
        await watching;
      } catch (error) {
        listeners.delete(listener);
        watching = undefined;
        throw error;
      }
      return () => listeners.delete(listener);
    },
  };
}
