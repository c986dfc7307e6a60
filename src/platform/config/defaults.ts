import { type Config, configSchema } from "./config.js";

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function filled(stored: unknown, usual: unknown): unknown {
  if (!isTable(stored) || !isTable(usual)) return stored === undefined ? usual : stored;
  const known = Object.entries(usual).map(([key, value]) => [key, filled(stored[key], value)]);
  return { ...stored, ...Object.fromEntries(known) };
}

/** A configuration that an earlier release stored, with the defaults of the settings that were added since. */
export function withDefaults(stored: Config): Config {
  return filled(stored, configSchema.parse({})) as Config;
}
