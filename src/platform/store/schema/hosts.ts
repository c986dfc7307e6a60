import type { TableSet } from "../tables.js";

export const hostsTables: TableSet = { tables: [], create: () => [] };
