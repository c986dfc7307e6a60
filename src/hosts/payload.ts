import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CredenceError } from "../platform/errors.js";
import { HOSTS } from "./adapters/index.js";
import { type Host, type Json, pathOf } from "./host.js";

export function parsePayload(input: string): Json {
  try {
    const payload: unknown = JSON.parse(input);
    if (typeof payload === "object" && payload !== null && !Array.isArray(payload)) return payload as Json;
  } catch {
    // Reported below, like any other value that is no payload.
  }
  throw new CredenceError(
    "bad-input",
    "The hook expects its host's JSON payload on stdin. `credence doctor` tests the set-up.",
  );
}

/** The host that really made a call, which some do through another's settings. */
export function senderOf(payload: Json, registered: Host): Host {
  return (
    HOSTS.find(({ alsoRuns }) => alsoRuns?.hooksOf === registered.name && alsoRuns.sent(payload)) ??
    registered
  );
}

/** If so, a call that it makes through another's settings is a second one for the same event. */
export function hasOwnHooks(host: Host, [folder = process.cwd()]: readonly string[]): boolean {
  let root = folder;
  while (!existsSync(join(root, ".git")) && dirname(root) !== root) root = dirname(root);
  return (["personal", "shared"] as const).some((scope) => {
    const path = pathOf(host, "hooksFile", scope, root);
    return existsSync(path) && readFileSync(path, "utf8").includes(` hook ${host.name}`);
  });
}
