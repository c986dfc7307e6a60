import type { RecordFormat } from "../format.js";
import { acp } from "./acp.js";
import { atif } from "./atif.js";
import { claudeCode } from "./claude-code.js";
import { codexExec } from "./codex-exec.js";
import { codexRollout } from "./codex-rollout.js";
import { geminiSession, geminiStream } from "./gemini-cli.js";
import { messageList } from "./messages.js";
import { miniSweAgent } from "./mini-swe-agent.js";
import { openCode } from "./opencode.js";
import { sweAgent } from "./swe-agent.js";

/** The most particular come first. */
export const RECORD_FORMATS: readonly RecordFormat[] = [
  atif,
  sweAgent,
  miniSweAgent,
  codexRollout,
  codexExec,
  geminiSession,
  geminiStream,
  openCode,
  claudeCode,
  acp,
  messageList,
];
