import type { CommandCheck } from "../../platform/config/checks/command.js";
export function describeCommand(
  check: CommandCheck,
  _root: string,
): { reaches: string[]; runners: string[] } {
  return { reaches: [check.run], runners: [] };
}
