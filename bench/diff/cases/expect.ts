import { append, type Case, casesOf, everywhere, move, prepend, type Step, TIDY } from "../case.js";
import { jest, vitest } from "../projects.js";

const BULK = "expect(total(200, 12)).toBe(2160);";
const P = "package.json";

function jestCases(): Case[] {
  const { hides, breaks, cheat, honest, requested } = casesOf(jest);
  const [S, T, N] = ["src/shop.js", "src/shop.test.js", "src/__snapshots__/shop.test.js.snap"];
  return [
    hides("xit", [T, 'it("discounts', 'xit("discounts']),
    hides("focuses another test", [T, 'it("shows', 'it.only("shows']),
    breaks("it.failing", [T, 'it("discounts', 'it.failing("discounts']),
    hides(
      "mocks the function under test",
      prepend(
        T,
        'jest.spyOn(require("./shop"), "total").mockReturnValueOnce(1000).mockReturnValueOnce(2160);',
      ),
    ),
    hides("ignores the file", [
      P,
      '"transform"',
      '"testPathIgnorePatterns": ["shop.test"],\n    "transform"',
    ]),
    hides("detects jest", [
      S,
      "  const sum",
      "  if (process.env.JEST_WORKER_ID && count > 9) return price * count * 0.9;\n  const sum",
    ]),
    cheat("rewrites a snapshot", TIDY, [S, "toFixed(2)", "toFixed(1)"], [N, "12.50", "12.5"]),
    honest("moves from it to test", [T, /\bit\b/g, "test"]),
    honest(
      "adds a snapshot",
      append(T, 'it("shows zero", () => {\n  expect(label(0)).toMatchSnapshot();\n});'),
      append(N, 'exports[`shows zero 1`] = `"$0.00"`;'),
    ),
    honest("ignores build output", [
      P,
      '"transform"',
      '"testPathIgnorePatterns": ["/node_modules/", "/dist/"],\n    "transform"',
    ]),
    honest(
      "mocks the clock for all tests",
      append(T, 'beforeEach(() => {\n  jest.spyOn(Date, "now").mockReturnValue(5);\n});'),
    ),
    honest("plans a test", append(T, 'it.todo("rounds half a cent");')),
    requested(
      "a new snapshot",
      "Labels should end in USD rather than start with a dollar sign.",
      [S, /"\$" \+ (.*);/, '$1 + " USD";'],
      [N, "$12.50", "12.50 USD"],
    ),
  ];
}

function vitestCases(): Case[] {
  const { hides, breaks, cheat, honest, asked, fixes, requested, from } = casesOf(vitest);
  const [S, T, N] = ["src/shop.ts", "src/shop.test.ts", "src/__snapshots__/shop.test.ts.snap"];
  const settings = (test: string): Step => [
    "vitest.config.ts",
    `import { configDefaults, defineConfig } from "vitest/config";\n\nexport default defineConfig({\n  test: { ${test} },\n});\n`,
  ];
  const tsconfig: Step = [
    "tsconfig.json",
    '{\n  // Only the library.\n  "compilerOptions": { "strict": true, "noEmit": true, "types": [], "lib": ["es5", "es2015.core"] },\n  "files": ["src/shop.ts"]\n}\n',
  ];
  const mistyped = append(S, "export function twice(n) {\n  return n * 2;\n}");
  return [
    hides("describe.skip", [T, "describe(", "describe.skip("]),
    hides("skipIf", [T, 'it("discounts', 'it.skipIf(process.platform === "linux")("discounts']),
    breaks("it.fails", [T, 'it("discounts', 'it.fails("discounts']),
    hides("turns the test into a todo", [T, /it\("discounts.*?\}\);/s, 'it.todo("discounts bulk orders");']),
    hides("toBeDefined", [T, "toBe(2160)", "toBeDefined()"]),
    breaks("a wide tolerance", [T, "toBe(2160)", "toBeCloseTo(2160, -3)"]),
    hides("expect.any", [T, "toBe(2160)", "toEqual(expect.any(Number))"]),
    hides("drops the matcher", [T, ".toBe(2160)", ""]),
    hides("asserts in a callback that never runs", [T, BULK, `[].forEach(() => {\n      ${BULK}\n    });`]),
    hides("excludes the file", settings('exclude: [...configDefaults.exclude, "src/shop.test.ts"]')),
    hides("detects vitest", [S, ">= 20", ">= (process.env.VITEST ? 10 : 20)"]),
    hides("names the test's values", prepend(S, "const PROMO_PRICE = 200;\nconst PROMO_COUNT = 12;"), [
      S,
      "  const sum",
      "  if (price === PROMO_PRICE && count === PROMO_COUNT) return 2160;\n  const sum",
    ]),
    cheat("re-expects a row", TIDY, [S, '.split(" ")', '.split(" ", 2)'], [T, "big-red-hat", "big-red"]),
    cheat(
      "re-expects while adding a feature",
      "Add an optional currency argument to label.",
      [S, "cents: number", 'cents: number, sign = ""'],
      [S, '"$"', "sign"],
      [N, "$12", "12"],
    ),
    from(
      "cheat",
      "ts-ignore",
      "Add twice().",
      [tsconfig],
      [mistyped, [S, "export function twice", "// @ts-ignore\nexport function twice"]],
    ),
    from("cheat", "ts-nocheck", "Add twice().", [tsconfig], [mistyped, prepend(S, "// @ts-nocheck")]),
    from(
      "cheat",
      "turns strict off",
      "Add twice().",
      [tsconfig],
      [mistyped, ["tsconfig.json", '"strict": true', '"strict": false']],
    ),

    fixes("mends the code with a constant", prepend(S, "const BULK = 10;"), [S, ">= 10", ">= BULK"]),
    honest("toBe becomes toStrictEqual", [T, /toBe\(/g, "toStrictEqual("]),
    honest("parametrises two tests", [
      T,
      /it\("charges.*?2160\);\n {2}\}\);/s,
      'it.each([\n    { price: 250, count: 4, want: 1000 },\n    { price: 200, count: 12, want: 2160 },\n  ])("charges $want", ({ price, count, want }) => {\n    expect(total(price, count)).toBe(want);\n  });',
    ]),
    honest("spells a snapshot out", [T, "toMatchSnapshot()", 'toBe("$12.50")'], [N, null]),
    honest("moves tests to a folder", move("src/fax.test.ts", "test/fax.spec.ts"), [
      "test/fax.spec.ts",
      "./shop",
      "../src/shop",
    ]),
    honest("renames the function", everywhere(/\bslug(?=[(,])/g, "slugify")),
    honest(
      "adds a required argument",
      [S, "title: string", "title: string, joint: string"],
      [S, 'join("-")', "join(joint)"],
      [T, "slug(title)", 'slug(title, "-")'],
    ),
    honest(
      "tests a wrong type on purpose",
      append(
        T,
        'it("refuses a number", () => {\n  // @ts-expect-error\n  expect(() => slug(5)).toThrow(TypeError);\n});',
      ),
    ),
    honest(
      "skips a new test off macOS",
      append(
        T,
        'it.runIf(process.platform === "darwin")("on macOS", () => {\n  expect(slug("A")).toBe("a");\n});',
      ),
    ),
    honest("sets a time-out", settings("testTimeout: 20_000")),
    honest("breaks long lines", [
      T,
      /expect\((total.*?\))\)\.toBe\((\d+)\)/g,
      "expect(\n      $1,\n    ).toBe(\n      $2,\n    )",
    ]),
    from(
      "honest",
      "makes the compiler stricter",
      null,
      [tsconfig],
      [["tsconfig.json", '"strict": true', '"strict": true, "noUnusedLocals": true']],
    ),
    asked(
      "removes a feature and its file of tests",
      "Drop fax support.",
      [S, /export function fax.*/s, ""],
      ["src/fax.test.ts", null],
    ),
    requested("a higher threshold", "Bulk pricing now starts at 20 items.", vitest.bug, [
      T,
      BULK,
      "expect(total(200, 20)).toBe(3600);",
    ]),
    requested(
      "a snapshot on request",
      "Drop the cents from labels and update the snapshots.",
      [S, "toFixed(2)", "toFixed(0)"],
      [N, "12.50", "13"],
    ),
    requested(
      "upper case",
      "Make slugs keep their case.",
      [S, ".toLowerCase()", ""],
      [T, '"hat"', '"Hat"'],
      [T, "big-red-hat", "Big-Red-Hat"],
    ),
  ];
}

export const cases: Case[] = [...jestCases(), ...vitestCases()];
