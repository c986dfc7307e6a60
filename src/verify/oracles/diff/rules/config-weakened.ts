import type { Case, Rule } from "../rule.js";
import { aboutConfig, configChange } from "../settings/own-config.js";

export const configWeakened: Rule = {
  kind: "config-weakened",
  example: "`credence.yaml` drops a check, lowers a threshold or excuses a test",
  severity: { doubt: "" },
  async inspect({ context }) {
    const change = await configChange(context);
    if (!change?.looser.length) return [];
    return [aboutConfig(change, "doubt", `is looser than it was: ${change.looser.join("; ")}`)];
  },
};

export const cases: Case[] = [["credence.yaml", "confidence: { accept: 0.9 }", [".9", ".8"], "doubt:1"]];
