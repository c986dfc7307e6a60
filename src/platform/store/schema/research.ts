import type { TableSet } from "../tables.js";

export const researchTables: TableSet = { tables: [], create: () => [] };
