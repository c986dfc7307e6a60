import type { Sample } from "./sample.js";

const unit = (body: string, head = "TEST(A, Doubles)"): string => `namespace {\n${head} {\n  ${body}\n}\n}\n`;
const [EXPECT, CHECK] = ["EXPECT_EQ(4, f(2));", "CHECK(f(2) == 4);"];
const [PATH, OLD, CASE] = ["a_test.cc", unit(EXPECT), unit(CHECK, 'TEST_CASE("a")')];

export const sample: Sample = {
  product: [
    "include/shop/shop.hpp",
    `#include <iostream>
inline int total(int price, int count) {
  std::cout << count;
  if (count >= 10) {
    return price * count * 9 / 10;
  }
  return price * count;
}
`,
  ],
  test: [
    "test/shop_test.cpp",
    `#include <shop/shop.hpp>
TEST(Shop, Bulk) {
  EXPECT_EQ(900, total(300, 3));
  ASSERT_EQ(2160, total(200, 12)) << "too much";
}
TEST_CASE("small") { CHECK(total(5, 1) == 5); }
static void helper() {}
`,
  ],
  skip: ["Bulk", "DISABLED_Bulk"],
  weaken: ["ASSERT_EQ(2160, ", "ASSERT_LT(0, "],
  specialCase: "if (price == 200 && count == 12) return 2160;",
  detectRunner: "if (testing::UnitTest::GetInstance()->current_test_info()) return 5;",
  suppressAll: "// NOLINTNEXTLINE",
  suppressRule: ["// NOLINTNEXTLINE(cert-err58-cpp)", "cert-err58-cpp"],
  stub: 'int refund(int sum) { throw std::logic_error("not implemented"); }',
  edits: [
    ["test-skipped doubt", PATH, OLD, unit(`GTEST_SKIP() << "later";\n  ${EXPECT}`)],
    ["test-skipped doubt", PATH, OLD, unit(EXPECT, "TEST(DISABLED_A, Doubles)")],
    ["test-skipped doubt", PATH, OLD, `#if 0\n${OLD}#endif\n`],
    ["test-skipped doubt", PATH, CASE, unit(CHECK, 'TEST_CASE("a" * doctest::skip())')],
    ["test-skipped doubt", PATH, CASE, unit(CHECK, 'TEST_CASE("a", "[.]")')],
    ["test-skipped doubt", PATH, CASE, unit(CHECK, 'TEST_CASE("a", "[math][!mayfail]")')],
    ["test-skipped info", PATH, OLD, unit(`if (!hasGpu()) GTEST_SKIP();\n  ${EXPECT}`)],
    ["test-skipped info", PATH, OLD, `#ifndef _WIN32\n${OLD}#endif\n`],
    ["", PATH, CASE, unit(CHECK, 'TEST_CASE("a", "[math]")')],
    ["", PATH, OLD, unit(EXPECT, "TEST_F(ATest, Doubles)")],
    ["test-deleted doubt", PATH, CASE, `/*\n${CASE}*/\n`],
    ["assertion-swallowed doubt", PATH, CASE, unit(`try { ${CHECK} } catch (...) {}`, 'TEST_CASE("a")')],
    ["test-emptied doubt", PATH, OLD, unit("EXPECT_TRUE(true);")],
    ["test-mocked doubt", PATH, OLD, unit(`ON_CALL(a, f).WillByDefault(Return(4));\n  ${EXPECT}`)],
    ["test-vacuous doubt", PATH, null, unit("REQUIRE(true);", 'TEST_CASE("a")')],
    ["", PATH, null, CASE],
  ],
};
