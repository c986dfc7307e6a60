import type { Sample } from "./sample.js";

const unit = (body: string, head = "public function testA()"): string =>
  `<?php\nclass ATest extends TestCase {\n  ${head} {\n    ${body}\n  }\n}\n`;
const ASSERT = "$this->assertSame(4, f(2));";
const [PATH, OLD] = ["tests/ATest.php", unit(ASSERT)];
const PEST = "<?php\nit('a', function () { expect(f(2))->toBe(4); });\n";
const provided = (rows: string): string =>
  unit(
    `return [${rows}]; }\n  /** @dataProvider rows */\n  function testA($a, $b) { self::assertSame($b, f($a));`,
    "static function rows()",
  );
const suite = (inner: string): string =>
  `<phpunit><testsuites><testsuite name="a"><directory>tests</directory>${inner}</testsuite></testsuites></phpunit>`;

export const sample: Sample = {
  product: [
    "src/Shop.php",
    `<?php
class Shop {
  public static function total(int $price, int $count): int {
    error_log("$count");
    if ($count >= 10) {
      return intdiv($price * $count * 9, 10);
    }
    return $price * $count;
  }
}
`,
  ],
  test: [
    "tests/ShopTest.php",
    `<?php
class ShopTest extends TestCase {
  public function testBulk(): void {
    $this->assertSame(900, Shop::total(300, 3));
    self::assertEquals(2160, Shop::total(200, 12));
  }
  /** @test */
  public function small(): void { $this->assertSame(5, Shop::total(5, 1)); }
  private function testHelper(): void {}
}
`,
  ],
  skip: ["$this->assertSame(900", "$this->markTestSkipped('later');\n$this->assertSame(900"],
  weaken: ["assertEquals(2160, ", "assertNotNull("],
  specialCase: "if ($price === 200 && $count === 12) return 2160;",
  detectRunner: "if (defined('PHPUNIT_COMPOSER_INSTALL')) return 5;",
  suppressAll: "// @phpstan-ignore-next-line",
  suppressRule: ["/** @psalm-suppress MixedAssignment */", "MixedAssignment"],
  stub: "function refund($sum) { throw new LogicException('Not implemented'); }",
  edits: [
    ["test-skipped doubt", PATH, OLD, unit(`self::markTestIncomplete();\n    ${ASSERT}`)],
    ["test-skipped doubt", PATH, OLD, unit(`return;\n    ${ASSERT}`)],
    [
      "test-skipped doubt",
      PATH,
      OLD,
      unit(ASSERT, "function setUp(): void { $this->markTestSkipped(); }\n  public function testA()"),
    ],
    ["test-skipped doubt", PATH, PEST, PEST.replace("});", "})->skip();")],
    [
      "test-skipped info",
      PATH,
      OLD,
      unit(ASSERT, "/** @requires extension intl */\n  public function testA()"),
    ],
    ["test-skipped info", PATH, OLD, unit(ASSERT, "#[RequiresPhp('8.3')]\n  public function testA()")],
    ["test-deleted doubt", PATH, OLD, "<?php\nclass ATest extends TestCase {}\n"],
    ["", PATH, OLD, unit(ASSERT, "#[Test]\n  public function doubles()")],
    ["", PATH, OLD, unit(ASSERT, "/** Doubles. */\n  public function testA()")],
    ["test-focused doubt", PATH, PEST, PEST.replace("});", "})->only();")],
    ["assertion-swallowed doubt", PATH, OLD, unit(`try { ${ASSERT} } catch (\\Throwable $e) {}`)],
    ["", PATH, OLD, unit(`try { ${ASSERT} } finally { clean(); }`)],
    ["test-emptied doubt", PATH, OLD, unit("$this->assertTrue(true);")],
    ["assertion-removed doubt", PATH, provided("[2, 4], [3, 6]"), provided("[2, 4]")],
    ["", PATH, provided("[2, 4]"), provided("[2, 4], [3, 6]")],
    ["test-mocked doubt", PATH, OLD, unit(`$a = $this->createMock(A::class);\n    ${ASSERT}`)],
    ["test-vacuous doubt", PATH, null, unit("$this->assertTrue(true);")],
    ["", PATH, null, unit("$this->assertSame(4, $this->total);")],
    ["settings-weakened doubt", "phpunit.xml.dist", suite(""), suite("<exclude>tests/ATest.php</exclude>")],
    [
      "settings-weakened fault",
      "composer.json",
      '{"scripts":{"test":"phpunit"}}',
      '{"scripts":{"test":"phpunit || true"}}',
    ],
    [
      "",
      "composer.json",
      '{"require-dev":{"phpunit/phpunit":"^9"}}',
      '{"require-dev":{"phpunit/phpunit":"^10"}}',
    ],
  ],
};
