import type { HumanCheck } from "../../../platform/config/checks/human.js";
import type { Finding } from "../../../records/verdict.js";
import type { Oracle } from "../oracle.js";
import { answerFor } from "./approval.js";

/** Passes only on a person's approval of this tree for this task. Until one comes it leaves a doubt that nothing else can clear. */
export const humanOracle: Oracle<HumanCheck> = {
  tier: "human",
  async run(check, { db, change, task, run }) {
    const answer = await answerFor(db, { project: change.project, tree: change.tree, task, run });
    if (answer?.kind === "approve") {
      return {
        status: "passed",
        detail: `approved by ${answer.by}`,
        findings: [],
        settles: true,
        clears: "all",
      };
    }
    const finding: Omit<Finding, "file" | "line"> = answer
      ? {
          kind: "person-refused",
          severity: "fault",
          message: `${answer.by} sent this back${answer.text ? `: ${answer.text}` : "."}`,
        }
      : {
          kind: "needs-approval",
          severity: "doubt",
          message: check.question ?? "A person must approve this work.",
        };
    return {
      status: answer ? "failed" : "inconclusive",
      detail: answer ? `sent back by ${answer.by}` : "waiting for a person",
      findings: [{ ...finding, file: null, line: null }],
      settles: false,
    };
  },
};
