import { expect, it } from "vitest";
import { withCopies } from "./copies.js";

function lender(failing) {
  const state = { asked: 0, out: 0 };
  const withScratch = async (_side, use) => {
    const root = state.asked++;
    if (root === failing) throw new Error("the disk is full");
    state.out++;
    return use({ root }).finally(() => state.out--);
  };
  return { state, withScratch };
}

it("lends all the copies at once and takes them back", async () => {
  const context = lender();

  expect(await withCopies(context, 3, async (copies) => [copies.length, context.state.out])).toEqual([3, 3]);
  expect(context.state.out).toBe(0);
});

it("takes back the others when one cannot be made", async () => {
  const context = lender(1);

  await expect(withCopies(context, 3, async () => {})).rejects.toThrow("the disk is full");
  expect(context.state.out).toBe(0);
});
