import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../platform/paths.js";
import type { Queries } from "../../platform/store/database.js";
import { type DecisionRecord, listEntries } from "../../records/journal.js";
import type { ChosenChecks } from "../plan/choose-checks.js";
import type { Evidence } from "./evidence.js";

/** A decision's journal entry also keeps what is needed to decide again without running the checks. */
export interface StoredDecision extends DecisionRecord {
  evidence?: Omit<Evidence, "tests" | "spend">;
}

function stampOf(path: string): string {
  try {
    const { ctimeMs, size } = statSync(path);
    return `${ctimeMs}:${size}`;
  } catch {
    return "";
  }
}

function sitePackages(environment: string): string[] {
  try {
    return readdirSync(join(environment, "lib")).map((name) =>
      join(environment, "lib", name, "site-packages"),
    );
  } catch {
    return [];
  }
}

/** Changes when something outside the tree does that checks rest on: installed packages, `.env`, Credence itself. */
export function surroundingsStamp(
  root: string,
  { checks, config }: Pick<ChosenChecks, "checks" | "config">,
): string[] {
  const folders = new Set(["", ...checks.map((check) => (check.type === "command" && check.cwd) || "")]);
  const installs = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"].map(
    (name) => `node_modules/${name}`,
  );
  const paths = [...folders].flatMap((folder) => [
    ...[".env", ".env.test", ".env.local", ...installs].map((name) => join(root, folder, name)),
    ...[".venv", "venv"].flatMap((name) => sitePackages(join(root, folder, name))),
  ]);
  const named = [
    ...(config.scratch.copy ?? []),
    ...checks.flatMap((check) => (check.type === "schema" && check.file) || []),
  ];
  return [...paths, ...named.map((path) => join(root, path)), packagePath("package.json")].map(stampOf);
}

/** Whether running the checks again would tell nothing new. */
export function isConclusive({ checks }: Evidence): boolean {
  return checks.every(
    ({ status, type }) => status !== "inconclusive" && (type !== "human" || status === "skipped"),
  );
}

/** The evidence of the latest run on the same inputs, if that run was conclusive. */
export async function earlierEvidence(db: Queries, lookup: string): Promise<Evidence | undefined> {
  const [entry] = await listEntries<StoredDecision>(db, { kind: "decision", lookup, limit: 1 });
  return entry?.body.evidence && { ...entry.body.evidence, tests: [] };
}
