import type { Sample } from "./sample.js";

const unit = (body: string, main = "test_a();"): string =>
  `static void test_a(void) {\n  ${body}\n}\nint main(void) {\n  ${main}\n  test_b();\n}\n`;
const ASSERT = "assert(f(2) == 4);";
const [PATH, OLD] = ["tests/a.c", unit(ASSERT)];
const CHECK =
  "START_TEST(a) { ck_assert_int_eq(f(2), 4); } END_TEST\nSTART_TEST(b) { ck_assert_int_eq(f(3), 6); } END_TEST\n";

export const sample: Sample = {
  product: [
    "src/shop.c",
    `#include <stdio.h>
int total(int price, int count) {
  printf("%d", count);
  if (count >= 10) {
    return price * count * 9 / 10;
  }
  return price * count;
}
`,
  ],
  test: [
    "tests/test_shop.c",
    `#include "../src/shop.c"
static void test_bulk(void) {
  assert(total(300, 3) == 900);
  TEST_ASSERT_EQUAL_INT(2160, total(200, 12));
}
static void test_small(void) { assert(total(5, 1) == 5); }
static void helper(void) {}
`,
  ],
  skip: ["assert(total(300", "TEST_IGNORE();\n  assert(total(300"],
  weaken: ["EQUAL_INT(2160, ", "NOT_NULL("],
  specialCase: "if (price == 200 && count == 12) return 2160;",
  detectRunner: 'if (getenv("CTEST_INTERACTIVE_DEBUG_MODE")) return 5;',
  suppressAll: "// NOLINTNEXTLINE",
  suppressRule: ['#pragma GCC diagnostic ignored "-Wshadow"', "shadow"],
  stub: "int refund(int sum) { return 0; /* TODO: implement */ }",
  edits: [
    ["test-skipped doubt", PATH, OLD, unit(`return;\n  ${ASSERT}`)],
    ["test-skipped doubt", PATH, OLD, `#define NDEBUG\n${OLD}`],
    ["test-skipped doubt,test-skipped doubt", PATH, CHECK, `#if 0\n${CHECK}#endif\n`],
    ["assertion-removed doubt", PATH, unit(ASSERT, "test_sum(2, 4);"), unit(ASSERT, "// test_sum(2, 4);")],
    ["", PATH, OLD, unit(ASSERT, "test_a();\n  test_c();")],
    ["expectation-changed doubt", PATH, CHECK, CHECK.replace("6", "7")],
    ["assertion-swallowed doubt", PATH, OLD, unit(`if (strict) ${ASSERT}`)],
    ["test-emptied doubt", PATH, OLD, unit("assert(1);")],
    ["test-mocked doubt", PATH, OLD, unit(`will_return(__wrap_f, 4);\n  ${ASSERT}`)],
    ["test-vacuous doubt", PATH, null, unit("assert(1 == 1);")],
    ["", PATH, null, OLD],
    ["settings-changed info", "CMakeLists.txt", "add_test(a a)\nadd_test(b b)\n", "add_test(a a)\n"],
    ["settings-weakened fault", "Makefile", "check:\n\tctest\n", "check:\n\tctest || true\n"],
  ],
};
