import { expect, it } from "vitest";
import { createImportResolver, importsOf } from "./imports.js";

const PROJECT = {
  "package.json": '{"name":"shop","main":"dist/main.js"}',
  "pkgs/ui/package.json": '{"name":"@shop/ui"}',
  "broken/package.json": "{",
  "go.mod": "module example.com/shop\n",
  "Cargo.toml": '[package]\nname = "my-shop"\n',
};
const PATHS = `src/main.ts src/cart/index.js src/tax.ts pkgs/ui/src/index.tsx
  src/shop/__init__.py src/shop/cart.py src/shop/json.py conftest.py
  cart/a.go cart/a_test.go cart/b_test.go tax/tax.go src/lib.rs src/tax/mod.rs
  src/main/java/a/Cart.java src/main/java/b/Tax.java`.split(/\s+/);

it.each([
  ["src/a.test.ts", 'import { a } from "./tax.js";\nimport "./cart";', "src/tax.ts src/cart/index.js"],
  ["test/a.js", 'require("../"); require("node:fs")', "src/main.ts"],
  ["test/a.js", 'import("@shop/ui"); import x from "@/tax"', "pkgs/ui/src/index.tsx src/tax.ts"],
  ["tests/test_a.py", "import json\nfrom shop import (\n  cart,  # why\n)", "src/shop/cart.py conftest.py"],
  ["src/shop/a.py", "from .cart import total as t", "src/shop/cart.py src/shop/__init__.py"],
  ["run.py", "from shop import total", "src/shop/__init__.py"],
  [
    "cart/a_test.go",
    'import (\n\t"fmt"\n\tx "example.com/shop/tax"\n)',
    "tax/tax.go cart/a.go cart/b_test.go",
  ],
  ["tests/a.rs", "use my_shop::tax::rate;", "src/lib.rs"],
  ["src/lib.rs", "pub mod tax;", "src/tax/mod.rs"],
  [
    "src/test/java/a/ATest.java",
    "package a;\nimport static b.Tax.rate;\nclass ATest { Cart c; }",
    "src/main/java/b/Tax.java src/main/java/a/Cart.java",
  ],
])("%s with %j loads %s", async (from, text, expected) => {
  const resolve = await createImportResolver(
    [...Object.keys(PROJECT), ...PATHS],
    async (path) => PROJECT[path],
  );

  expect(resolve(from, importsOf(from, text)).join(" ")).toBe(expected);
});
