import { CredenceError } from "../platform/errors.js";
import type { Transcript } from "./events.js";

/** Reads a file, or stdin for `-`, in any known format. Throws `unknown-format` for other structured data. */
export async function readTranscript(
  _path: string,
  _options: { signal?: AbortSignal } = {},
): Promise<Transcript> {
  throw new CredenceError("internal", "not built yet");
}

/** As `readTranscript`, for content that is already in memory. */
export async function parseTranscript(text: string): Promise<Transcript> {
  return proseTranscript(text);
}

/** Takes text as the agent's own words, without looking for a format. */
export function proseTranscript(text: string): Transcript {
  const events = [{ kind: "agent" as const, text, step: 1 }];
  return {
    format: "text",
    events,
    warnings: [],
    session: null,
    cwd: null,
    usage: null,
    error: null,
    diff: null,
    plan: [],
  };
}
