import type { TableSet } from "../tables.js";

export const serverTables: TableSet = {
  tables: ["api_tokens", "api_offers"],
  create: () => [
    `CREATE TABLE api_tokens (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      role TEXT NOT NULL,
      hash TEXT NOT NULL UNIQUE,
      created_at BIGINT NOT NULL,
      expires_at BIGINT,
      revoked_at BIGINT)`,
    // An answer is signed with its token's name, so no two live tokens may share one.
    "CREATE UNIQUE INDEX api_tokens_name ON api_tokens (name) WHERE revoked_at IS NULL",
    `CREATE TABLE api_offers (
      kind TEXT NOT NULL,
      name TEXT NOT NULL,
      path TEXT,
      folder TEXT,
      PRIMARY KEY (kind, name))`,
  ],
};
