import * as z from "zod";

/** Parallax's fields that have no meaning here, by where they stand, each with what happens instead. */
const FOREIGN = {
  chart: {
    metadata: "It is only kept as a comment.",
    workspace: "Each run works in its own worktrees and leaves a branch.",
  },
  structure: {
    routing: "Agents do not message each other: results pass through the steps.",
    escalation: "Escalation follows reportsTo and ends at a person.",
  },
  role: {
    maxInstances: "A role has exactly minInstances instances.",
    metadata: "It is only kept as a comment.",
    agentConfig: "Set up the agent under the chart's `agents`.",
  },
  threadConfig: {
    enabled: "A retry goes on with the conversation wherever the agent can.",
    approvalPreset: "Set `permissions` on the agent.",
    workspace: "Each run works in its own worktrees.",
    env: "Set `env` on the agent.",
    policy: "Use `limits`.",
    metadata: "It is only kept as a comment.",
  },
  step: { timeout: "Use `limits: { ms }`." },
  command: {
    scorePattern: "A failed check scores 0, whatever share of its tests passed.",
    failConfidence: "A failed check scores 0.",
  },
  checklist: { weighting: "Any unmet criterion fails the check." },
  human: {
    timeoutMs: "A question stays open until it is answered.",
    onTimeout: "A question stays open until it is answered.",
  },
  history: Object.fromEntries(
    ["pool", "poolFamily", "poolWeight", "drift", "driftRecentN", "driftThreshold"].map((key) => [
      key,
      "History counts this chart's runs in this project, the recent ones most.",
    ]),
  ),
} as const satisfies Record<string, Record<string, string>>;

/** The foreign fields of a kind of check or a part of the chart. */
export function foreignAt(place: string): Readonly<Record<string, string>> {
  return Object.hasOwn(FOREIGN, place) ? FOREIGN[place as keyof typeof FOREIGN] : {};
}

/** Lets the fields through a strict schema, and marks them in the published one. */
export function foreignFields(place: string): Record<never, z.ZodType> {
  const fields = Object.entries(foreignAt(place)).map(([key, instead]) => [
    key,
    z
      .unknown()
      .optional()
      .meta({ deprecated: true, description: `Ignored. ${instead}` }),
  ]);
  return Object.fromEntries(fields);
}
