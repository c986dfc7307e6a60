import { expect, it } from "vitest";
import { describeStores } from "../../../test/support/stores.js";
import { STORE_FORMAT } from "./format.js";
import { openStore } from "./open.js";
import { columnTypes } from "./tables.js";

describeStores("a database", (store) => {
  const table = async () => {
    const { serialKey, bytes } = columnTypes(store.db.dialect);
    await store.db.run(`CREATE TABLE t (id ${serialKey}, n BIGINT, x DOUBLE PRECISION, s TEXT, b ${bytes})`);
    return store.db;
  };

  it("gives back what it was given", async () => {
    const db = await table();
    const row = [1_798_173_102_646, 0.1, "é '?' \0 end", Uint8Array.of(0, 255)];
    expect(await db.run("INSERT INTO t (n, x, s, b) VALUES (?, ?, ?, ?)", row)).toBe(1);
    const found = await db.get("SELECT n, x, s, b, '?' AS mark FROM t WHERE id = ?", [1]);
    expect({ ...found, b: [...found.b] }).toEqual({
      n: row[0],
      x: 0.1,
      s: "é '?' \uFFFD end",
      b: [0, 255],
      mark: "?",
    });
    expect(await db.get("SELECT n FROM t WHERE id = 2")).toBeUndefined();
  });

  it("inserts many rows, and counts and sums as numbers", async () => {
    const db = await table();
    await db.runMany(
      "INSERT INTO t (n, s) VALUES (?, ?)",
      Array.from({ length: 40_000 }, () => [2, "x"]),
    );
    expect({ ...(await db.get("SELECT COUNT(*) AS rows, SUM(n) AS total FROM t")) }).toEqual({
      rows: 40_000,
      total: 80_000,
    });
  });

  it("rolls back a failed transaction, and nobody else's work with it", async () => {
    const db = await table();
    const failing = db.transaction(async (tx) => {
      await tx.run("INSERT INTO t (n) VALUES (1)");
      throw new Error("no");
    });
    const other = db.run("INSERT INTO t (n) VALUES (2)");
    await expect(failing).rejects.toThrow("no");
    await other;
    expect((await db.all("SELECT n FROM t")).map((row) => row.n)).toEqual([2]);
  });

  it("goes on reading while a write waits for another connection's lock", async () => {
    const db = await table();
    const other = await openStore(store.location);
    let waiting: Promise<number> | undefined;
    await other.transaction(async () => {
      waiting = db.transaction((tx) => tx.run("INSERT INTO t (n) VALUES (1)"), "lock");
      expect(await db.all("SELECT n FROM t")).toEqual([]);
    }, "lock");
    expect(await waiting).toBe(1);
    await other.close();
  });

  it("lets transactions with one lock take turns", async () => {
    const db = await table();
    await db.run("INSERT INTO t (n) VALUES (0)");
    const increment = async (tx) => tx.run("UPDATE t SET n = ?", [(await tx.get("SELECT n FROM t")).n + 1]);
    await Promise.all(Array.from({ length: 20 }, () => db.transaction(increment, "counter")));
    expect((await db.get("SELECT n FROM t")).n).toBe(20);
  });

  it("refuses a store from a newer version, and leaves it as it is", async () => {
    await store.db.run("UPDATE store_format SET version = ?", [STORE_FORMAT + 1]);
    await expect(openStore(store.location)).rejects.toMatchObject({ code: "store-too-new" });
    expect((await store.db.get("SELECT version FROM store_format")).version).toBe(STORE_FORMAT + 1);
  });
});
