import { CredenceError } from "../platform/errors.js";
import type { FinalMessage } from "./types.js";

/** Reads an agent's closing message. Pure, and light enough for the hook. */
export function readFinalMessage(_text: string): FinalMessage {
  throw new CredenceError("internal", "not built yet");
}
