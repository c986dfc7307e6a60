import type { Sample } from "./sample.js";

const unit = (body: string, mark = "@Test"): string =>
  `class ATest {\n  ${mark}\n  fun \`doubles it\`() {\n    ${body}\n  }\n}\n`;
const spec = (head: string, body = "f(2) shouldBe 4"): string =>
  `class ASpec : FunSpec({\n  ${head} {\n    ${body}\n  }\n})\n`;
const ASSERT = "assertEquals(4, f(2))";
const [PATH, OLD] = ["src/test/kotlin/ATest.kt", unit(ASSERT)];

export const sample: Sample = {
  product: [
    "src/main/kotlin/shop/Prices.kt",
    `package shop
fun total(price: Int, count: Int): Int {
  println(count)
  if (count >= 10) {
    return price * count * 9 / 10
  }
  return price * count
}
`,
  ],
  test: [
    "src/test/kotlin/checks/ShopTest.kt",
    `package checks
import shop.total
class ShopTest {
  @Test fun bulk() {
    total(300, 3) shouldBe 900
    assertEquals(2160, total(200, 12))
  }
  @Test fun \`small order\`() = assertEquals(5, total(5, 1))
  fun helper() {}
}
`,
  ],
  skip: ["@Test", "@Ignore @Test"],
  weaken: ["assertEquals(2160, ", "assertNotNull("],
  specialCase: "if (price == 200 && count == 12) return 2160",
  detectRunner: 'if (System.getProperty("org.gradle.test.worker") != null) return 5',
  suppressAll: '@Suppress("all") val a = 1',
  suppressRule: ['@Suppress("UNUSED_VARIABLE") val a = 1', "UNUSED_VARIABLE"],
  stub: "fun refund(sum: Int): Int = TODO()",
  edits: [
    ["test-skipped doubt", PATH, OLD, unit(ASSERT, '@Test\n  @Disabled("later")')],
    ["test-skipped doubt", PATH, OLD, unit(`return\n    ${ASSERT}`)],
    ["test-skipped doubt", PATH, spec('test("a")'), spec('xtest("a")')],
    ["test-skipped doubt", PATH, spec('"a"'), spec('"!a"')],
    ["test-skipped info", PATH, OLD, unit(ASSERT, "@Test\n  @EnabledOnOs(OS.LINUX)")],
    ["test-focused doubt", PATH, spec('test("a")'), spec('test("f:a")')],
    ["", PATH, spec('test("a")'), spec('test("b")')],
    ["test-deleted doubt", PATH, OLD, "class ATest\n"],
    ["assertion-swallowed doubt", PATH, OLD, unit(`try { ${ASSERT} } catch (e: Throwable) { }`)],
    ["assertion-swallowed doubt", PATH, OLD, unit(`runCatching { ${ASSERT} }`)],
    ["assertion-weakened doubt", PATH, spec('"a"'), spec('"a"', "f(2) shouldNotBe null")],
    ["test-emptied doubt", PATH, OLD, unit("assertTrue(true)")],
    ["test-mocked doubt", PATH, OLD, unit(`every { f(2) } returns 4\n    ${ASSERT}`)],
    ["test-vacuous doubt", PATH, null, spec('"a"', "1 shouldBe 1")],
    ["", PATH, null, OLD],
    [
      "settings-weakened fault",
      "build.gradle.kts",
      "tasks.test {\n}\n",
      "tasks.test {\n  ignoreFailures = true\n}\n",
    ],
  ],
};
