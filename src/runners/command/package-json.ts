export interface PackageJson {
  name: string | null;
  scripts: Record<string, string>;
  /** The names in every kind of dependency list. */
  dependencies: string[];
  workspaces: string[];
  packageManager: string | null;
}

function record(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** Null for a file that is absent or is not JSON. */
export function parsePackageJson(text: string | null): PackageJson | null {
  let data: Record<string, unknown>;
  try {
    data = record(JSON.parse(text ?? ""));
  } catch {
    return null;
  }
  const scripts = Object.entries(record(data.scripts)).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string",
  );
  const lists = [data.dependencies, data.devDependencies, data.peerDependencies, data.optionalDependencies];
  return {
    name: typeof data.name === "string" ? data.name : null,
    scripts: Object.fromEntries(scripts),
    dependencies: lists.flatMap((list) => Object.keys(record(list))),
    workspaces: textsOf(record(data.workspaces).packages ?? data.workspaces),
    packageManager:
      typeof data.packageManager === "string" ? (data.packageManager.split("@")[0] ?? null) : null,
  };
}
