import type { TesterCheck } from "../../../platform/config/checks/tester.js";
import type { Oracle } from "../oracle.js";
import { testWork } from "./test-work.js";

export const testerOracle: Oracle<TesterCheck> = {
  tier: "agent",
  async run({ role: roles = ["tester"], ...check }, context) {
    return (await testWork({ ...check, roles, withVerdict: false }, context)).result;
  },
};
