import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Host, type Json, pathOf } from "../host.js";
import {
  commonPayload,
  commonReply,
  COMMON_EVENTS as events,
  firstText,
  frontMatter,
  groupedHooks,
  inHome,
  readCommon,
} from "./common.js";

export const droid: Host = {
  name: "droid",
  title: "Factory Droid",
  programs: ["droid"],
  home: (env) => inHome(env, ".factory"),
  hooksFile: { personal: "settings.json", shared: ".factory/settings.json" },
  commandFile: { personal: "commands/confidence.md", shared: ".factory/commands/confidence.md" },
  events,
  hooks: groupedHooks("Create|Edit|ApplyPatch|Execute", 60),
  commandText: ({ signature, summary, instructions }) =>
    frontMatter(signature, { description: summary }) + instructions("$ARGUMENTS"),
  // Every version reads hooks from settings.json, but a newer one only while it has no hooks.json.
  async obstacles({ root, scopes, setting, isOurs }) {
    const found = await Promise.all(
      scopes.map(async (scope) => {
        const settings = pathOf(droid, "hooksFile", scope, root);
        const own = join(dirname(settings), "hooks.json");
        const isHidden = existsSync(own) && !isOurs(JSON.stringify((await setting([own]))?.value));
        return isHidden ? `${own} hides the hooks in ${settings}. Copy Credence's entries into it.` : [];
      }),
    );
    return found.flat();
  },

  read: (payload, env) => readCommon(payload, events, { started: env.FACTORY_PROJECT_DIR }),
  reply: commonReply(events),
  closingMessage(rows) {
    const { role, content } = (rows.findLast(({ type }) => type === "message")?.message ?? {}) as Json;
    const blocks: Json[] = Array.isArray(content) ? content : [{ text: content }];
    const isClosing = role === "assistant" && blocks.every(({ type }) => type !== "tool_use");
    return isClosing ? blocks.flatMap(({ text }) => firstText(text) ?? []).join("\n") : "";
  },
  samplePayload: (kind, turn) => ({
    ...commonPayload(events, kind, turn),
    last_assistant_message: undefined,
  }),
};
