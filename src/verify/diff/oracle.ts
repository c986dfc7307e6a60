import type { DiffCheck } from "../../platform/config/checks/diff.js";
import type { Oracle } from "../oracle.js";

export const diffOracle: Oracle<DiffCheck> = {
  tier: "oracle",
  run: async () => ({ status: "skipped", detail: "not built yet", findings: [], settles: false }),
};
