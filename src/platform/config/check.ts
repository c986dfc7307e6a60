import * as z from "zod";
import { agentCheck } from "./checks/agent.js";
import { checklistCheck } from "./checks/checklist.js";
import { commandCheck } from "./checks/command.js";
import { diffCheck } from "./checks/diff.js";
import { humanCheck } from "./checks/human.js";
import { schemaCheck } from "./checks/schema.js";
import { strengthCheck } from "./checks/strength.js";

/** One entry of a `verify` list, in credence.yaml or in a chart's role. */
export const checkSchema = z.discriminatedUnion("type", [
  commandCheck,
  schemaCheck,
  diffCheck,
  strengthCheck,
  checklistCheck,
  agentCheck,
  humanCheck,
]);

export type Check = z.infer<typeof checkSchema>;
