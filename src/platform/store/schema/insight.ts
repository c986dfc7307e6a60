import type { TableSet } from "../tables.js";

export const insightTables: TableSet = { tables: [], create: () => [] };
