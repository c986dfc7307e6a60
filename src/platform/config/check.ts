import * as z from "zod";
import { agentCheck } from "./checks/agent.js";
import { beforeAfterCheck } from "./checks/before-after.js";
import { checklistCheck } from "./checks/checklist.js";
import { commandCheck } from "./checks/command.js";
import { diffCheck } from "./checks/diff.js";
import { examplesCheck } from "./checks/examples.js";
import { humanCheck } from "./checks/human.js";
import { schemaCheck } from "./checks/schema.js";
import { strengthCheck } from "./checks/strength.js";
import { testerCheck } from "./checks/tester.js";

/** One entry of a `verify` list, in credence.yaml or in a chart's role. */
export const checkSchema = z.discriminatedUnion("type", [
  commandCheck,
  schemaCheck,
  diffCheck,
  examplesCheck,
  beforeAfterCheck,
  strengthCheck,
  checklistCheck,
  testerCheck,
  agentCheck,
  humanCheck,
]);

export type Check = z.infer<typeof checkSchema>;

/** Whether the check runs the changed code. Prose gives it nothing to do, and it needs the project's commands beside it. */
export function probesCode({ type }: Check): boolean {
  return type === "examples" || type === "before-after" || type === "strength" || type === "tester";
}

/** Whether the check is put to an agent, which its `role` names. */
export function asksAgent<C extends { type: string }>(
  check: C,
): check is Extract<C, { type: "agent" | "tester" }> {
  return check.type === "agent" || check.type === "tester";
}

/** The agents that a check is put to. */
export function agentsOf(check: Check): string[] {
  return asksAgent(check) ? (check.role ?? [check.type === "agent" ? "reviewer" : "tester"]) : [];
}
