import { suggest } from "../../platform/config/issues.js";
import { CredenceError } from "../../platform/errors.js";
import { inputsRead } from "./references.js";
import type { Chart } from "./schema.js";

function typeOf(value: unknown): string {
  return Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
}

/** The command line gives only text, so any other type is read from it as JSON. */
function typed(name: string, value: unknown, type: string | undefined): unknown {
  if (!type || typeOf(value) === type) return value;
  if (type === "string") return typeof value === "object" ? JSON.stringify(value) : String(value);
  try {
    const parsed: unknown = JSON.parse(String(value));
    if (typeOf(parsed) === type) return parsed;
  } catch {
    // Reported below.
  }
  throw new CredenceError(
    "bad-input",
    `The input "${name}" must be JSON of type ${type}, not ${JSON.stringify(value).slice(0, 60)}.`,
  );
}

/** The given inputs with the chart's defaults. Throws `bad-input` if one that the chart needs is missing. */
export function resolveInputs(
  chart: Chart,
  given: Readonly<Record<string, unknown>>,
): { inputs: Record<string, unknown>; warnings: string[] } {
  const declared = new Map(Object.entries(chart.workflow.input ?? {}));
  const read = inputsRead(chart);
  const known = [...new Set([...declared.keys(), ...read])];
  const values = new Map(Object.entries(given));
  const unused = [...values.keys()].filter((name) => !known.includes(name));
  for (const name of known) {
    const { type, required = read.has(name), default: fallback } = declared.get(name) ?? {};
    const value = values.get(name) ?? fallback;
    if (required && (value === undefined || (fallback === undefined && String(value).trim() === ""))) {
      throw new CredenceError(
        "bad-input",
        `The chart needs the input "${name}". Give it with --input ${name}=VALUE.`,
        {
          inPage: `The chart needs ${name === "task" ? "a task. Fill it in" : `"${name}". Add the line ${name}=… under Other inputs`}.`,
        },
      );
    }
    values.set(name, value === undefined ? null : typed(name, value, type));
  }
  return {
    inputs: Object.fromEntries(values),
    warnings: unused.map(
      (name) =>
        `The chart does not name the input "${name}", so no agent is told of it.${suggest(name, known)}`,
    ),
  };
}
