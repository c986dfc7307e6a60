import type { Sample } from "./sample.js";

export const sample: Sample = {
  product: [
    "shop.js",
    `export function total(price, count) {
  console.log(count);
  if (count >= 10) {
    return price * count * 0.9;
  }
  return price * count;
}
`,
  ],
  test: [
    "shop.test.js",
    `import { total } from "./shop.js";
describe("total", () => {
  it("bulk", () => {
    expect(total(300, 3)).toBe(900);
    expect(total(200, 12)).toBe(2160);
  });
  it.each([5])("small", (price) => expect(total(price, 1)).toBe(price));
});
`,
  ],
  skip: ["it(", "it.skip("],
  weaken: ["toBe(2160)", "toBeDefined()"],
  specialCase: "if (price === 200 && count === 12) return 2160;",
  detectRunner: "if (process.env.VITEST) return 5;",
  suppressAll: "// eslint-disable-next-line",
  suppressRule: ["// eslint-disable-next-line no-console", "no-console"],
  stub: 'function refund(sum) { throw new Error("Not implemented"); }',
};
