import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { assertDecoded } from "../encoding.js";
import { readTextFile, writeFileAtomic } from "../files.js";
import { CONFIG_FILE, type Config, configRoot, MAX_CONFIG_BYTES, parseConfig } from "./config.js";
import { type ConfigChange, recordOwnEdit } from "./own-edits.js";
import { setKey } from "./set-key.js";
import { parseYaml } from "./yaml.js";

export interface ConfigEdit {
  path: string;
  /** The configuration as it now stands. */
  config: Config;
  changed: boolean;
}

/** Encodes `text` as `original` was: its encoding, byte order mark and line ends. */
function encodeLike(original: Buffer, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  const lineEnd = new TextDecoder(encoding ?? undefined).decode(original).match(/\r\n?|\n/)?.[0] ?? "\n";
  const whole = (encoding ? "\uFEFF" : "") + text.replaceAll("\n", lineEnd);
  if (encoding === "utf-16be") return Buffer.from(whole, "utf16le").swap16();
  return Buffer.from(whole, encoding ?? "utf-8");
}

/**
 * Sets keys in the credence.yaml that governs `cwd`, creating it if need be. Comments, encoding and line
 * ends stay. Nothing is saved unless the result is valid, and the edit is recorded as the user's own.
 */
export async function editConfig(cwd: string, changes: readonly ConfigChange[]): Promise<ConfigEdit> {
  const root = configRoot(cwd);
  const path = join(root, CONFIG_FILE);
  const before = existsSync(path) ? await readTextFile(path, MAX_CONFIG_BYTES) : null;
  assertDecoded(before ?? "", path, "bad-config");
  const { data } = parseYaml(before ?? "", CONFIG_FILE, "bad-config");
  // A wrong value may be the very thing that is being mended, but a file of another shape cannot be edited.
  if (typeof data !== "object" || Array.isArray(data)) parseConfig(before ?? "");
  const after = changes.reduce(setKey, before ?? "");
  const config = parseConfig(after);
  if (after === (before ?? "")) return { path, config, changed: false };
  recordOwnEdit({ root, before, after, changes: [...changes] });
  await writeFileAtomic(path, before === null ? after : encodeLike(await readFile(path), after));
  return { path, config, changed: true };
}
