import type { ChecklistCheck } from "../../platform/config/checks/checklist.js";
import type { Oracle } from "../oracle.js";

export const checklistOracle: Oracle<ChecklistCheck> = {
  tier: "checklist",
  run: async () => ({ status: "skipped", detail: "not built yet", findings: [], settles: false }),
};
