import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { readTextFile } from "../files.js";
import { checkSchema } from "./check.js";
import { agentsSchema, configuredModelSchema, notifySchema } from "./settings/agents.js";
import { policySchema, thresholdsSchema } from "./settings/bands.js";
import { hookSettings } from "./settings/hook.js";
import { insightSettings } from "./settings/insight.js";
import { researchSettings } from "./settings/research.js";
import { verifySettings } from "./settings/verify.js";
import { parseYaml } from "./yaml.js";

export const CONFIG_FILE = "credence.yaml";
export const MAX_CONFIG_BYTES: number = 1024 * 1024;

export const configSchema = z.strictObject({
  thresholds: thresholdsSchema.prefault({}),
  confidence: policySchema.prefault({}),
  agents: agentsSchema.default({}),
  model: configuredModelSchema.optional(),
  notify: notifySchema.optional(),
  /** Absent means that the checks are detected. */
  verify: z.array(checkSchema).optional(),
  ...verifySettings,
  ...hookSettings,
  ...researchSettings,
  ...insightSettings,
});

export type Config = z.infer<typeof configSchema>;

/** Empty text gives the defaults. `file` is how errors name the source. */
export function parseConfig(text: string, file: string = CONFIG_FILE): Config {
  const yaml = parseYaml(text, file, "bad-config");
  const { data } = yaml;
  // A key whose entries are all commented out reads as null, and means the default.
  const isMapping = typeof data === "object" && data !== null && !Array.isArray(data);
  const given = isMapping
    ? Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null))
    : data;
  return yaml.validate(configSchema, given ?? {});
}

/** The root of the repository around `cwd`. Outside one, the nearest folder with a configuration, or `cwd`. */
export function configRoot(cwd: string): string {
  let nearest: string | undefined;
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (existsSync(join(folder, CONFIG_FILE))) nearest ??= folder;
    if (dirname(folder) === folder) return nearest ?? resolve(cwd);
  }
}

/** The configuration as it stands in the working copy. To judge work, use the base's instead. */
export async function loadConfig(cwd: string): Promise<Config> {
  const path = join(configRoot(cwd), CONFIG_FILE);
  return parseConfig(existsSync(path) ? await readTextFile(path, MAX_CONFIG_BYTES) : "");
}
