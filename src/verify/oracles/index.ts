import type { Check } from "../../platform/config/check.js";
import type { Tier } from "../../records/verdict.js";
import type { Oracle } from "./oracle.js";

type Entry<Type> = {
  tier: Tier;
  /** It parses the changed files, and calls no agent or person. On a large change it runs in a thread. */
  parses?: boolean;
  load(): Promise<Oracle<Extract<Check, { type: Type }>>>;
};

/** Every type of check, cheapest first, which is the order in which they run. Each loads when it is needed. */
export const ORACLES: { [Type in Check["type"]]: Entry<Type> } = {
  command: {
    tier: "oracle",
    load: async () => (await import("./command/detected.js")).detectedCommandOracle,
  },
  schema: { tier: "oracle", load: async () => (await import("./schema/oracle.js")).schemaOracle },
  diff: { tier: "oracle", parses: true, load: async () => (await import("./diff/oracle.js")).diffOracle },
  examples: {
    tier: "oracle",
    parses: true,
    load: async () => (await import("./examples/oracle.js")).examplesOracle,
  },
  "before-after": {
    tier: "oracle",
    parses: true,
    load: async () => (await import("./before-after/oracle.js")).beforeAfterOracle,
  },
  strength: {
    tier: "oracle",
    parses: true,
    load: async () => (await import("./strength/oracle.js")).strengthOracle,
  },
  checklist: { tier: "checklist", load: async () => (await import("./checklist/oracle.js")).checklistOracle },
  tester: { tier: "agent", load: async () => (await import("./tester/oracle.js")).testerOracle },
  agent: { tier: "agent", load: async () => (await import("./review/oracle.js")).agentOracle },
  human: { tier: "human", load: async () => (await import("./human/oracle.js")).humanOracle },
};
