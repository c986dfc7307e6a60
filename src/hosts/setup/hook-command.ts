import { existsSync } from "node:fs";
import { packagePath } from "../../platform/paths.js";
import { shellQuote } from "../../platform/process.js";
import type { Host, Scope } from "../host.js";

/** Tells a file that we wrote from one of the user's own with the same name. */
export const SIGNATURE = "Written by `credence init`.";

/** Homebrew and snap keep each version in a folder of its own, and a link that follows upgrades. */
const VERSIONED: readonly [folder: RegExp, link: string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/"],
  [/\/snap\/([^/]+)\/x?\d+\//, "/snap/$1/current/"],
];

export function namesOneVersion(command: string): boolean {
  return VERSIONED.some(([folder]) => folder.test(command));
}

/** A path to the same file that outlasts an upgrade, where there is one. */
export function stablePath(path: string): string {
  return (
    VERSIONED.map(([folder, link]) => path.replace(folder, link)).find(
      (other) => other !== path && existsSync(other),
    ) ?? path
  );
}

/** How a shell reaches Credence: this very installation, or for a team whichever is on PATH. */
export function launcher(scope: Scope): string {
  if (scope === "shared") return "credence";
  return [process.execPath, packagePath("dist/credence.cjs")].map(stablePath).map(shellQuote).join(" ");
}

export function hookCommand({ name }: Host, scope: Scope): string {
  const guard = scope === "shared" ? "command -v credence >/dev/null || exit 0; " : "";
  return `${guard}${launcher(scope)} hook ${name}`;
}

export function isOurCommand(command: string): boolean {
  return /\bcredence(?:\.cjs)?['"]? hook [a-z]/.test(command);
}
