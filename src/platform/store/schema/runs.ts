import type { TableSet } from "../tables.js";

export const runsTables: TableSet = { tables: [], create: () => [] };
