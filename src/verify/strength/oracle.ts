import type { StrengthCheck } from "../../platform/config/checks/strength.js";
import type { Oracle } from "../oracle.js";

export const strengthOracle: Oracle<StrengthCheck> = {
  tier: "oracle",
  run: async () => ({ status: "skipped", detail: "not built yet", findings: [], settles: false }),
};
