import type { Case, Rule } from "../rule.js";
import { aboutConfig, configChange } from "../settings/own-config.js";

export const configChanged: Rule = {
  kind: "config-changed",
  example: "any other change to `credence.yaml`",
  severity: { info: "" },
  async inspect({ context }) {
    const change = await configChange(context);
    return change?.looser.length === 0 ? [aboutConfig(change, "info", "changed")] : [];
  },
};

export const cases: Case[] = [["credence.yaml", "confidence: { accept: 0.8 }", [".8", ".9"], "info:1"]];
