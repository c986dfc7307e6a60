import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { classifyProviderFailure } from "../platform/models/provider-failure.js";
import { stateFolder } from "../platform/paths.js";
import { type CliDriver, flag } from "./cli-agent.js";
import { countAt, describeCall, field, textAt } from "./fields.js";
import { allowedCommands, bypasses } from "./turn.js";

const NO_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

function allowing(commands: readonly string[]): string {
  return `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = ${JSON.stringify(commands)}\ndecision = "allow"\npriority = 100\n`;
}

/** Gemini takes its rules from a policy file. One rule always gives the same file. */
function policyFile(rule: string): string {
  const path = join(
    stateFolder("policies"),
    `${createHash("sha256").update(rule).digest("hex").slice(0, 16)}.toml`,
  );
  if (!existsSync(path)) writeFileSync(path, rule);
  return path;
}

export const gemini: CliDriver = {
  program: "gemini",
  launch(spec, request) {
    // Headless, the default mode offers no tool that would need approval.
    let permissions = ["--approval-mode", "default"];
    if (bypasses(spec, request)) permissions = ["--approval-mode", "yolo"];
    else if (request.access === "edit") {
      permissions = [
        "--approval-mode",
        "auto_edit",
        "--policy",
        policyFile(allowing(allowedCommands(spec, request))),
      ];
    }
    return {
      // A new worktree is a folder that Gemini has never been told to trust.
      args: [
        ...permissions,
        "-o",
        "stream-json",
        "--skip-trust",
        ...flag("-m", spec.model),
        ...flag("--resume", request.session),
        ...(spec.args ?? []),
      ],
    };
  },
  launchBare: (spec, _system, systemFile) => ({
    args: [
      ...["--policy", policyFile(NO_TOOLS), "--extensions", "none", "--allowed-mcp-server-names", "none"],
      ...["-o", "stream-json", "--skip-trust", ...flag("-m", spec.model), ...(spec.args ?? [])],
    ],
    env: { GEMINI_SYSTEM_MD: systemFile },
  }),
  read(event, turn) {
    switch (field(event, "type")) {
      case "init":
        turn.session = textAt(event, "session_id");
        break;
      case "message":
        if (field(event, "role") === "assistant") turn.text += textAt(event, "content") ?? "";
        break;
      case "tool_use":
        turn.text = "";
        return describeCall(textAt(event, "tool_name"), field(event, "parameters"));
      case "result": {
        if (field(event, "stats")) {
          const inputTokens = countAt(event, "stats", "input_tokens");
          // Only the total includes thinking.
          const outputTokens = Math.max(
            countAt(event, "stats", "output_tokens"),
            countAt(event, "stats", "total_tokens") - inputTokens,
          );
          turn.usage = { inputTokens, outputTokens };
        }
        const error = textAt(event, "error", "message") ?? "The turn failed.";
        const ownFault =
          textAt(event, "error", "type")?.startsWith("Fatal") &&
          !/Authentication/.test(`${field(event, "error", "type")}`);
        if (field(event, "status") === "success") turn.ending = { status: "done" };
        else turn.ending = { status: ownFault ? "crashed" : classifyProviderFailure(error), error };
      }
    }
    return undefined;
  },
};
