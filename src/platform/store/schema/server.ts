import type { TableSet } from "../tables.js";

export const serverTables: TableSet = { tables: [], create: () => [] };
