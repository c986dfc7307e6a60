import { CredenceError } from "../errors.js";

const named = new Set<string>();

/** Reads a row that holds JSON. `name` says which, as in "Entry dec_1 of the journal". Throws `row-damaged`. */
export function readRow<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new CredenceError("row-damaged", `${name} is damaged. A backup of the store may have it.`, {
      cause,
    });
  }
}

/** The rows that `read` takes. Each damaged one is left out, and named once in a warning of the process. */
export function wholeRows<Row, T>(rows: readonly Row[], read: (row: Row) => T): T[] {
  return rows.flatMap((row) => {
    try {
      return [read(row)];
    } catch (error) {
      if (!(error instanceof CredenceError) || error.code !== "row-damaged") throw error;
      if (!named.has(error.message)) process.emitWarning(error.message, "CredenceWarning");
      named.add(error.message);
      return [];
    }
  });
}
