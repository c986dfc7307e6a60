/** Agents' streams gain fields with every version, so each is read by path and nothing else is required. */
export function field(value: unknown, ...path: string[]): unknown {
  return path.reduce<unknown>(
    (item, key) => (item as Record<string, unknown> | null | undefined)?.[key],
    value,
  );
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = field(value, ...path);
  return typeof found === "string" ? found : undefined;
}

/** 0 when absent. */
export function countAt(value: unknown, ...path: string[]): number {
  const found = field(value, ...path);
  return typeof found === "number" && found > 0 ? found : 0;
}

/** One line on a tool call, for live progress. */
export function describeCall(name: string | undefined, input: unknown): string {
  const target = ["command", "file_path", "filePath", "pattern"]
    .map((key) => textAt(input, key))
    .find(Boolean);
  return [name, target].filter(Boolean).join(" ");
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
