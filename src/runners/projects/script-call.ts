import { parseCommandLine } from "../../evidence/shell.js";
import { checkRoleOf } from "../roles.js";

const ONLY_LINTS = /^(npm|pnpm|yarn) (run )?lint$/;

const REWRITES = /--(fix|write|apply)(?![-=\w])/;

/** Whether a script, or one that it calls, has a formatter or a linter rewrite the sources. */
export function rewrites(name: string, scripts: Readonly<Record<string, string>>): boolean {
  const reached = new Set([name]);
  for (const each of reached) {
    const calls = (scripts[each] ?? "").matchAll(/\b(?:npm|pnpm|yarn|bun) (?:run )?([\w:.-]+)/g);
    for (const [, called = ""] of calls) if (Object.hasOwn(scripts, called)) reached.add(called);
  }
  return [...reached].some((each) => REWRITES.test(scripts[each] ?? ""));
}

/**
 * The call of a package script. These hooks are left out: any that rewrites the sources; one before it that only runs
 * `lint`, which is a check of its own and would hide the tests; and one after it that checks nothing, such as an upload.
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
  const dropsBefore = ONLY_LINTS.test(before ?? "") || rewrites(`pre${name}`, scripts);
  // What follows a build is a part of it.
  const isIdle = after !== undefined && name !== "build" && !parseCommandLine(after).every(checkRoleOf);
  const dropsAfter = isIdle || rewrites(`post${name}`, scripts);
  if (runsNoHooks || !(dropsBefore || dropsAfter)) return call(manager);
  return [
    ...(before && !dropsBefore ? [`npm run pre${name}`] : []),
    `${call("npm")} --ignore-scripts`,
    ...(after && !dropsAfter ? [`npm run post${name}`] : []),
  ].join(" && ");
}
