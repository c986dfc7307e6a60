import { join } from "node:path";
import { afterAll, afterEach, beforeEach, describe } from "vitest";
import type { Database } from "../../src/platform/store/database.js";
import { openStore } from "../../src/platform/store/open.js";
import { needs } from "./needs.js";
import { POSTGRES, startPostgres } from "./postgres.js";
import { tempFolder } from "./project.js";

export interface StoreUnderTest {
  /** An empty store, new for each test. */
  db: Database;
  /** For opening a second connection to it. */
  location: string;
}

/** Declares a contract suite once for SQLite and once for a real PostgreSQL. Read `store.db` inside each test. */
export function describeStores(name: string, suite: (store: StoreUnderTest) => void) {
  describe.each(["sqlite", "postgres"])(`${name} on %s`, (dialect) => {
    const store = {} as StoreUnderTest;
    let server: Awaited<ReturnType<typeof startPostgres>> | undefined;
    beforeEach(async (context) => {
      if (dialect === "postgres") {
        needs(context, POSTGRES);
        server ??= await startPostgres();
      }
      store.location = (await server?.createDatabase()) ?? join(tempFolder("store"), "credence.db");
      store.db = await openStore(store.location);
    });
    afterEach(() => store.db?.close());
    afterAll(() => server?.stop());
    suite(store);
  });
}
