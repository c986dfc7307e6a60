import { classifyProviderFailure } from "../platform/models/provider-failure.js";
import { type CliDriver, flag } from "./cli-agent.js";
import { countAt, describeCall, field, textAt } from "./fields.js";
import { allowedCommands, bypasses, type Turn } from "./turn.js";

/** Reads Claude Code's closing `result` event. A failed API call still has the subtype `success`. */
export function readClaudeResult(event: unknown, turn: Turn): void {
  const said = textAt(event, "result") ?? "";
  const tokens = (name: string): number => countAt(event, "usage", `${name}_tokens`);
  if (field(event, "usage")) {
    const inputTokens = tokens("input") + tokens("cache_read_input") + tokens("cache_creation_input");
    turn.usage = { inputTokens, outputTokens: tokens("output") };
  }
  const subtype = textAt(event, "subtype") ?? "success";
  if (subtype !== "success") {
    turn.ending = { status: "crashed", error: String(field(event, "errors") ?? subtype) };
  } else if (field(event, "is_error") === true) {
    const status = classifyProviderFailure(said, countAt(event, "api_error_status"));
    turn.ending = { status, error: said || "The model's service failed." };
  } else {
    turn.text = said || turn.text;
    turn.ending = { status: "done" };
  }
}

export const claude: CliDriver = {
  program: "claude",
  launch(spec, request) {
    // Rules are split at commas and closed by a bracket, so a command with either is allowed up to it.
    const rules = allowedCommands(spec, request).map((command) => `Bash(${command.split(/[,()]/)[0]}*)`);
    const editing = bypasses(spec, request)
      ? ["--permission-mode", "bypassPermissions"]
      : ["--permission-mode", "acceptEdits", "--allowedTools", ...rules];
    const reading = [
      "--permission-mode",
      "dontAsk",
      "--disallowedTools",
      "Edit",
      "Write",
      "NotebookEdit",
      "Bash",
    ];
    return {
      // The permission mode resets on resume, so the flags are given every time.
      args: [
        ...(spec.args ?? []),
        ...["-p", "--output-format", "stream-json", "--verbose"],
        ...flag("--model", spec.model),
        ...flag("--resume", request.session),
        ...(request.access === "read" ? reading : editing),
      ],
    };
  },
  launchBare: (spec, _system, systemFile) => ({
    // `--bare` would also skip the user's sign-in.
    args: [
      ...(spec.args ?? []),
      ...["-p", "--output-format", "stream-json", "--verbose", ...flag("--model", spec.model)],
      ...["--system-prompt-file", systemFile, "--settings", '{"disableAllHooks":true}'],
      ...["--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence", "--tools", ""],
    ],
    // Or it would read each file that the prompt names with an @.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" },
  }),
  read(event, turn) {
    turn.session = textAt(event, "session_id") ?? turn.session;
    if (field(event, "type") === "result") readClaudeResult(event, turn);
    const content = field(event, "message", "content");
    const call = Array.isArray(content)
      ? content.find((block) => field(block, "type") === "tool_use")
      : undefined;
    return call && describeCall(textAt(call, "name"), field(call, "input"));
  },
};
