import { parseCommandLine } from "../../evidence/shell.js";
import { checkRoleOf } from "../roles.js";

const ONLY_LINTS = /^(npm|pnpm|yarn) (run )?lint$/;

/**
 * The call of a package script. Two kinds of hook are left out: one before it that only runs the `lint` script,
 * which is a check of its own and would hide the tests, and one after it that checks nothing, such as an upload.
 */
export function scriptCall(
  manager: string,
  name: string,
  scripts: Readonly<Record<string, string>>,
  runsNoHooks: boolean,
): string {
  const [before, after] = [scripts[`pre${name}`], scripts[`post${name}`]];
  const call = (program: string): string =>
    name === "test" && program !== "bun" ? `${program} test` : `${program} run ${name}`;
  const dropsBefore = ONLY_LINTS.test(before ?? "");
  // What follows a build is a part of it.
  const dropsAfter = after !== undefined && name !== "build" && !parseCommandLine(after).every(checkRoleOf);
  if (runsNoHooks || !(dropsBefore || dropsAfter)) return call(manager);
  return [
    ...(before && !dropsBefore ? [`npm run pre${name}`] : []),
    `${call("npm")} --ignore-scripts`,
    ...(after && !dropsAfter ? [`npm run post${name}`] : []),
  ].join(" && ");
}
