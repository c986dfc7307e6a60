import { isAbsolute, relative, resolve } from "node:path";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import type { AgentRequest } from "./agent.js";
import { textAt } from "./fields.js";
import { allowedCommands, bypasses } from "./turn.js";

/** The parts of an ACP tool call that decide whether it may run. */
export interface ToolCall {
  kind?: string | null;
  title?: string | null;
  rawInput?: unknown;
  locations?: readonly { path: string }[] | null;
}

/** The least that lets an agent work: read and edit inside its folder, and run the project's checks. */
export function permits(call: ToolCall, spec: AgentSpec, request: AgentRequest): boolean {
  if (request.access === "none") return false;
  if (bypasses(spec, request)) return true;
  const inside = (call.locations ?? []).every(({ path }) => {
    const route = relative(request.cwd, resolve(request.cwd, path));
    return route.split("/")[0] !== ".." && !isAbsolute(route);
  });
  switch (call.kind) {
    case "read":
    case "search":
    case "think":
      return inside;
    case "edit":
    case "delete":
    case "move":
      return inside && request.access === "edit";
    case "execute": {
      const line = (textAt(call.rawInput, "command") ?? call.title ?? "").replaceAll("2>&1", "");
      const allowed = allowedCommands(spec, request);
      const isAllowed = (part: string): boolean =>
        allowed.some((command) => `${part.trim()} `.startsWith(`${command} `));
      return !/[`<>]|\$\(/.test(line) && line.split(/[;&|\n]+/).every(isAllowed);
    }
    default:
      return false;
  }
}
