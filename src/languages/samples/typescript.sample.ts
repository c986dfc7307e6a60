import { sample as javascript } from "./javascript.sample.js";
import type { Sample } from "./sample.js";

export const sample: Sample = {
  ...javascript,
  product: [
    "shop.ts",
    javascript.product[1].replace("(price, count)", "(price: number, count: number): number"),
  ],
  test: ["shop.test.tsx", javascript.test[1]],
  suppressAll: "// @ts-ignore",
};
