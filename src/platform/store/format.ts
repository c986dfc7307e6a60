import { CredenceError } from "../errors.js";
import type { Database, Dialect, Queries } from "./database.js";
import { insightTables } from "./schema/insight.js";
import { recordsTables } from "./schema/records.js";
import { researchTables, workspaceTables } from "./schema/research.js";
import { runsTables } from "./schema/runs.js";
import { serverTables } from "./schema/server.js";
import type { TableSet } from "./tables.js";

const FORMAT_1: readonly TableSet[] = [
  recordsTables,
  runsTables,
  researchTables,
  insightTables,
  serverTables,
];

/** Entry N takes a store from format N to N + 1. A released entry never changes: add another. */
const MIGRATIONS: readonly ((dialect: Dialect) => string[])[] = [
  (dialect) => [
    "CREATE TABLE store_format (version BIGINT NOT NULL)",
    "INSERT INTO store_format VALUES (0)",
    ...FORMAT_1.flatMap((set) => set.create(dialect)),
  ],
  workspaceTables.create,
];

export const STORE_FORMAT: number = MIGRATIONS.length;

/** Every table that holds users' data, parents first. */
export const DATA_TABLES: readonly string[] = [...FORMAT_1, workspaceTables].flatMap((set) => set.tables);

async function formatOf(db: Queries): Promise<number> {
  const exists = await db.get(
    db.dialect === "sqlite"
      ? "SELECT 1 FROM sqlite_master WHERE name = 'store_format'"
      : "SELECT 1 FROM pg_tables WHERE tablename = 'store_format' AND schemaname = current_schema()",
  );
  const row = exists ? await db.get<{ version: number }>("SELECT version FROM store_format") : undefined;
  const format = row?.version ?? 0;
  if (format > STORE_FORMAT) {
    const message = `The store has format ${format}, and this Credence reads up to ${STORE_FORMAT}. Upgrade Credence; the store was left as it is.`;
    throw new CredenceError("store-too-new", message);
  }
  return format;
}

/** Brings a store to the current format in one transaction. Safe when many processes open it at once. */
export async function migrate(db: Database): Promise<void> {
  if ((await formatOf(db)) === STORE_FORMAT) return;
  await db.transaction(async (tx) => {
    for (const migration of MIGRATIONS.slice(await formatOf(tx))) {
      for (const statement of migration(tx.dialect)) await tx.run(statement);
    }
    await tx.run("UPDATE store_format SET version = ?", [STORE_FORMAT]);
  }, "migrate");
}
