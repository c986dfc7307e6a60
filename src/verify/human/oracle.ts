import type { HumanCheck } from "../../platform/config/checks/human.js";
import type { Oracle } from "../oracle.js";

export const humanOracle: Oracle<HumanCheck> = {
  tier: "human",
  run: async () => ({ status: "skipped", detail: "not built yet", findings: [], settles: false }),
};
