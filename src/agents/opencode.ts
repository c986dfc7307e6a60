import { classifyProviderFailure } from "../platform/models/provider-failure.js";
import { type CliDriver, flag } from "./cli-agent.js";
import { countAt, describeCall, field, textAt } from "./fields.js";
import { allowedCommands, bypasses } from "./turn.js";

export const opencode: CliDriver = {
  program: "opencode",
  launch(spec, request) {
    // OpenCode allows everything by default. The last rule that matches wins.
    const rules = allowedCommands(spec, request).map((command) => [`${command}*`, "allow"]);
    const permission = {
      edit: request.access === "edit" ? "allow" : "deny",
      bash: { "*": "deny", ...Object.fromEntries(rules) },
      webfetch: "deny",
      external_directory: "deny",
    };
    const args = [
      "run",
      "--format",
      "json",
      ...flag("-m", spec.model),
      ...flag("-s", request.session),
      ...(spec.args ?? []),
    ];
    return bypasses(spec, request)
      ? { args: [...args, "--auto"] }
      : { args, env: { OPENCODE_PERMISSION: JSON.stringify(permission) } };
  },
  launchBare: (spec, prompt) => ({
    // A title spares the request that would make one.
    args: [
      ...["run", "--format", "json", "--agent", "credence", "--title", "Credence"],
      ...[...flag("-m", spec.model), ...(spec.args ?? [])],
    ],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        agent: { credence: { mode: "primary", prompt, permission: { "*": "deny" } } },
      }),
    },
  }),
  read(event, turn) {
    turn.session = textAt(event, "sessionID") ?? turn.session;
    const part = field(event, "part");
    switch (field(event, "type")) {
      case "text":
        turn.text = textAt(part, "text") ?? "";
        break;
      case "tool_use":
        return describeCall(textAt(part, "tool"), field(part, "state", "input"));
      case "step_finish": {
        const tokens = (...path: string[]): number => countAt(part, "tokens", ...path);
        turn.usage = {
          inputTokens:
            (turn.usage?.inputTokens ?? 0) +
            tokens("input") +
            tokens("cache", "read") +
            tokens("cache", "write"),
          outputTokens: (turn.usage?.outputTokens ?? 0) + tokens("output") + tokens("reasoning"),
        };
        turn.ending ??= { status: "done" };
        break;
      }
      case "error": {
        const name = textAt(event, "error", "name") ?? "The turn failed.";
        const error = textAt(event, "error", "data", "message") ?? name;
        const httpStatus = name === "ProviderAuthError" ? 401 : countAt(event, "error", "data", "statusCode");
        turn.ending = {
          status: name === "APIError" || httpStatus ? classifyProviderFailure(error, httpStatus) : "crashed",
          error,
        };
      }
    }
    return undefined;
  },
};
