import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { decodeText } from "../platform/encoding.js";
import { classifyProviderFailure } from "../platform/models/provider-failure.js";
import type { Usage } from "./agent.js";
import { type CliDriver, flag } from "./cli-agent.js";
import { countAt, field, textAt } from "./fields.js";
import { bypasses } from "./turn.js";

/** Codex counts tokens for the whole thread, so its session also carries the count so far. */
function unpack(session: string | undefined): { id?: string; used: Usage } {
  const [id, input = 0, output = 0] = session?.split(" ") ?? [];
  return { id, used: { inputTokens: Number(input), outputTokens: Number(output) } };
}

function pack(id: string | undefined, used: Usage): string | undefined {
  return id && `${id} ${used.inputTokens} ${used.outputTokens}`;
}

const TOOL_FEATURES =
  "shell_tool unified_exec hooks apps plugins multi_agent view_image goals browser_use computer_use image_generation sleep_tool tool_suggest";

/** Codex has no one switch for its tools. `apply_patch` has none at all, and the read-only sandbox refuses it. */
function withoutTools(env: NodeJS.ProcessEnv): string[] {
  const path = join(env.CODEX_HOME || join(homedir(), ".codex"), "config.toml");
  const servers = existsSync(path) ? parse(decodeText(readFileSync(path))).mcp_servers : undefined;
  return [
    ...TOOL_FEATURES.split(" ").map((feature) => `features.${feature}=false`),
    ...Object.keys(servers ?? {}).map((name) => `mcp_servers.${name}.enabled=false`),
    "tools.experimental_request_user_input.enabled=false",
    'web_search="disabled"',
    "skills.include_instructions=false",
  ];
}

export const codex: CliDriver = {
  program: "codex",
  launch(spec, request) {
    const { id } = unpack(request.session);
    const sandbox = ["-s", request.access === "read" ? "read-only" : "workspace-write"];
    return {
      args: [
        ...["exec", "--skip-git-repo-check"],
        ...(bypasses(spec, request) ? ["--dangerously-bypass-approvals-and-sandbox"] : sandbox),
        ...flag("-m", spec.model),
        ...(spec.args ?? []),
        ...flag("resume", id),
        ...["--json", "-"],
      ],
    };
  },
  launchBare: (spec, _system, systemFile) => ({
    args: [
      ...["exec", "--skip-git-repo-check", "--ephemeral", "-s", "read-only", ...flag("-m", spec.model)],
      ...[
        ...withoutTools({ ...process.env, ...spec.env }),
        `model_instructions_file=${JSON.stringify(systemFile)}`,
      ].flatMap((setting) => ["-c", setting]),
      ...(spec.args ?? []),
      ...["--json", "-"],
    ],
  }),
  read(event, turn, request) {
    const { used } = unpack(request.session);
    switch (field(event, "type")) {
      case "thread.started":
        turn.session = pack(textAt(event, "thread_id"), used);
        break;
      case "item.started":
        return textAt(event, "item", "command");
      case "item.completed":
        if (field(event, "item", "type") === "agent_message") turn.text = textAt(event, "item", "text") ?? "";
        break;
      case "turn.completed": {
        turn.ending = { status: "done" };
        if (!field(event, "usage")) break;
        const total = {
          inputTokens: countAt(event, "usage", "input_tokens"),
          outputTokens: countAt(event, "usage", "output_tokens"),
        };
        const since = (kind: keyof Usage): number =>
          total[kind] - (total.inputTokens > used.inputTokens ? used[kind] : 0);
        turn.usage = { inputTokens: since("inputTokens"), outputTokens: Math.max(0, since("outputTokens")) };
        turn.session = pack(unpack(turn.session).id, total);
        break;
      }
      case "turn.failed": {
        const error = textAt(event, "error", "message") ?? "The turn failed.";
        turn.ending = { status: classifyProviderFailure(error), error };
      }
    }
    return undefined;
  },
};
