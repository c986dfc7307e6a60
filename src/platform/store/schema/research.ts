import { columnTypes, type TableSet } from "../tables.js";

export const researchTables: TableSet = {
  tables: [
    "kbs",
    "kb_files",
    "kb_documents",
    "kb_passages",
    "kb_vectors",
    "maps",
    "map_nodes",
    "map_changes",
  ],
  create: (dialect) => [
    "CREATE TABLE kbs (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, revision TEXT NOT NULL, updated_at BIGINT NOT NULL)",
    // Which revision each search index holds. It is not copied, so a copied store builds its own indexes.
    "CREATE TABLE kb_indexes (kb TEXT PRIMARY KEY, revision TEXT NOT NULL)",
    `CREATE TABLE kb_files (
      kb TEXT NOT NULL,
      path TEXT NOT NULL,
      stamp TEXT NOT NULL,
      hash TEXT NOT NULL,
      problems TEXT NOT NULL,
      PRIMARY KEY (kb, path))`,
    `CREATE TABLE kb_documents (
      id BIGINT PRIMARY KEY,
      kb TEXT NOT NULL,
      doc TEXT NOT NULL,
      file TEXT NOT NULL,
      hash TEXT NOT NULL,
      metadata TEXT NOT NULL,
      catalogued TEXT,
      language TEXT NOT NULL,
      rating BIGINT,
      UNIQUE (kb, doc))`,
    "CREATE INDEX kb_documents_file ON kb_documents (kb, file)",
    `CREATE TABLE kb_passages (
      id ${dialect === "sqlite" ? "INTEGER" : "BIGINT"} PRIMARY KEY,
      kb TEXT NOT NULL,
      document BIGINT NOT NULL,
      size BIGINT NOT NULL,
      page BIGINT,
      section TEXT,
      heading TEXT NOT NULL,
      text TEXT NOT NULL)`,
    "CREATE INDEX kb_passages_document ON kb_passages (kb, document, size)",
    `CREATE TABLE kb_vectors (
      passage BIGINT NOT NULL REFERENCES kb_passages (id) ON DELETE CASCADE,
      model TEXT NOT NULL,
      vector ${columnTypes(dialect).bytes} NOT NULL,
      PRIMARY KEY (passage, model))`,
    "CREATE TABLE maps (name TEXT PRIMARY KEY, kb TEXT NOT NULL, updated_at BIGINT NOT NULL, last TEXT)",
    `CREATE TABLE map_nodes (
      map TEXT NOT NULL REFERENCES maps (name) ON DELETE CASCADE,
      id TEXT NOT NULL,
      is_claim BIGINT NOT NULL,
      unreviewed BIGINT NOT NULL,
      body TEXT NOT NULL,
      PRIMARY KEY (map, id))`,
    `CREATE TABLE map_changes (
      map TEXT NOT NULL REFERENCES maps (name) ON DELETE CASCADE,
      step BIGINT NOT NULL,
      label TEXT NOT NULL,
      undo TEXT NOT NULL,
      PRIMARY KEY (map, step))`,
  ],
};

/** Format 2: each person's own undo and redo, corrected metadata, kept uploads, and drafts. */
export const workspaceTables: TableSet = {
  tables: ["kb_uploads", "drafts"],
  create: (dialect) => [
    "ALTER TABLE maps ADD COLUMN last_node BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE map_changes ADD COLUMN author TEXT",
    "ALTER TABLE map_changes ADD COLUMN undone BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE map_changes ADD COLUMN redo TEXT",
    "ALTER TABLE kb_documents ADD COLUMN corrected TEXT",
    `CREATE TABLE kb_uploads (
      kb TEXT NOT NULL,
      path TEXT NOT NULL,
      hash TEXT NOT NULL,
      waiting BIGINT NOT NULL,
      bytes ${columnTypes(dialect).bytes} NOT NULL,
      PRIMARY KEY (kb, path))`,
    `CREATE TABLE drafts (
      id TEXT PRIMARY KEY,
      kb TEXT NOT NULL,
      author TEXT NOT NULL,
      name TEXT NOT NULL,
      updated_at BIGINT NOT NULL,
      rewordings TEXT NOT NULL,
      checked_with TEXT,
      result TEXT,
      bytes ${columnTypes(dialect).bytes} NOT NULL)`,
  ],
};
