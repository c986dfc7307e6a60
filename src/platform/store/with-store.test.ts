import { expect, it } from "vitest";
import { withStore } from "./open.js";

it("shares one connection between overlapping work, and opens another after the last has ended", async () => {
  const lend = () => withStore(async (db) => ({ db, row: await db.get("SELECT 1 AS n") }));
  const [first, second] = await Promise.all([lend(), lend()]);
  const later = await lend();
  expect(second.db).toBe(first.db);
  expect(later.db).not.toBe(first.db);
  expect(later.row).toEqual({ n: 1 });
});
