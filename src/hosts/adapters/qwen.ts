import { HOST_DEADLINE_MS, type Host } from "../host.js";
import { EXPANDED } from "../slash-syntax.js";
import {
  commonPayload,
  commonReply,
  COMMON_EVENTS as events,
  frontMatter,
  hooksSwitchedOff,
  inHome,
  readCommon,
  settingsOf,
} from "./common.js";

export const qwen: Host = {
  name: "qwen",
  title: "Qwen Code",
  programs: ["qwen"],
  home: (env) => env.QWEN_HOME || inHome(env, ".qwen"),
  hooksFile: { personal: "settings.json", shared: ".qwen/settings.json" },
  commandFile: { personal: "commands/confidence.md", shared: ".qwen/commands/confidence.md" },
  events,
  hooks: {
    kind: "json",
    grouped: true,
    editTools: "^(edit|write_file|run_shell_command)$",
    // A missing program must not give an exit code that could be taken for a block.
    handler: (command) => ({
      name: "credence",
      type: "command",
      command: `${command} || exit 1`,
      timeout: HOST_DEADLINE_MS,
    }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 60_000),
  },
  commandText: ({ signature, summary, instructions }) =>
    `${frontMatter(signature, { description: summary })}${EXPANDED.open}{{args}}${EXPANDED.close}\n\n${instructions("the words above.")}`,
  obstacles: (inspector) => hooksSwitchedOff(inspector, settingsOf(qwen, inspector.root)),

  read: (payload, env) => readCommon(payload, events, { started: env.QWEN_PROJECT_DIR }),
  reply: commonReply(events),
  samplePayload: (kind, turn) => commonPayload(events, kind, turn),

  marks: { flag: "QWEN_CODE", session: "QWEN_CODE_SESSION_ID" },
};
