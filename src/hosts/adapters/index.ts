import type { Host } from "../host.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { droid } from "./droid.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import { qwen } from "./qwen.js";

export const HOSTS: readonly Host[] = [claude, codex, gemini, cursor, copilot, opencode, qwen, droid];

export const HOST_NAMES: readonly string[] = HOSTS.map(({ name }) => name);

export function hostNamed(name: string | undefined): Host | undefined {
  return HOSTS.find((host) => host.name === name);
}
