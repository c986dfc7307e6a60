import { columnTypes, type TableSet } from "../tables.js";

const RUN = "run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE";

export const runsTables: TableSet = {
  tables: ["runs", "run_steps", "run_events", "run_spend", "run_worktrees"],
  create: (dialect) => [
    `CREATE TABLE runs (
      seq ${columnTypes(dialect).serialKey},
      id TEXT NOT NULL UNIQUE,
      chart TEXT NOT NULL,
      task TEXT,
      project TEXT NOT NULL,
      runtime TEXT NOT NULL,
      status TEXT NOT NULL,
      stopped_by TEXT,
      reason TEXT,
      activity TEXT,
      branch TEXT,
      output TEXT,
      waiting_on TEXT,
      owner TEXT,
      heartbeat_at BIGINT,
      limits TEXT NOT NULL,
      lifted TEXT NOT NULL DEFAULT '[]',
      created_at BIGINT NOT NULL,
      updated_at BIGINT NOT NULL)`,
    "CREATE INDEX runs_updated ON runs (updated_at)",
    "CREATE INDEX runs_status ON runs (status, seq)",
    "CREATE INDEX runs_chart ON runs (project, chart, seq)",
    `CREATE TABLE run_steps (${RUN}, key TEXT NOT NULL, output TEXT NOT NULL, PRIMARY KEY (run, key))`,
    `CREATE TABLE run_events (
      seq ${columnTypes(dialect).serialKey},
      ${RUN},
      at BIGINT NOT NULL,
      kind TEXT NOT NULL,
      role TEXT,
      action TEXT,
      body TEXT NOT NULL)`,
    "CREATE INDEX run_events_run ON run_events (run, seq)",
    `CREATE TABLE run_spend (
      ${RUN},
      scope TEXT NOT NULL,
      tokens BIGINT NOT NULL,
      ms BIGINT NOT NULL,
      attempts BIGINT NOT NULL,
      estimated BIGINT NOT NULL,
      PRIMARY KEY (run, scope))`,
    `CREATE TABLE run_worktrees (${RUN}, host TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (run, host, path))`,
  ],
};
