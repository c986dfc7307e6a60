import type { Database } from "../platform/store/database.js";

export interface CallOptions {
  /** Any folder of the project. Default: the current folder. */
  cwd?: string;
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

export interface Surroundings {
  db: Database;
  cwd: string;
  signal?: AbortSignal;
  progress?: (line: string) => void;
}

/** Gives one call the user's store and its own options. The store is loaded only now, so that importing the library stays cheap. */
export async function withSurroundings<T>(
  options: CallOptions,
  work: (around: Surroundings) => Promise<T>,
): Promise<T> {
  const { withStore } = await import("../platform/store/open.js");
  const { cwd = process.cwd(), signal, onProgress: progress } = options;
  return withStore((db) => work({ db, cwd, signal, progress }));
}
