import type { Level, Progress } from "../types.js";
import type { OperationName } from "./operations.js";

/** A worker does one of these at a time. */
export interface Task {
  name: OperationName;
  options: unknown;
  /** Default: the user's own. */
  store?: string;
  cwd: string;
  level?: Level;
  by?: string;
}

export type Outcome =
  | { type: "done"; value: unknown }
  | { type: "failed"; code: string; message: string; inPage?: string }
  | { type: "stopped"; state: unknown };

export type ToWorker = Task | "stop";
export type FromWorker =
  | Outcome
  | { type: "progress"; progress: Progress }
  | { type: "checkpoint"; state: unknown }
  | { type: "warning"; text: string };
