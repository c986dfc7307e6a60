import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onlineEnv } from "../../test/support/certificates.js";
import { TOOLS } from "../../test/support/places.js";

/** Releases, their git histories, and results. */
export const CACHE = join(TOOLS, "real");

export function sh(cwd: string, script: string, input?: string): string {
  return execFileSync("bash", ["--norc", "-euc", script], {
    cwd,
    input,
    env: onlineEnv(),
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });
}

/** Fills a folder once. One that was left half made is made again. */
export function made(folder: string, fill: (folder: string) => void): string {
  if (existsSync(`${folder}.ok`)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  fill(folder);
  writeFileSync(`${folder}.ok`, "");
  return folder;
}

export function slug(name: string): string {
  return name.replaceAll("/", "_");
}
