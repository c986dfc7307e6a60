import type { Sample } from "./sample.js";

export const PHP_SAMPLES: Record<string, Sample> = {
  "PHPUnit, with nothing installed in the project": {
    runner: "phpunit",
    call: "phpunit",
    needs: ["phpunit", "composer"],
    source: (add, half) => ({
      "src/Calc.php": `<?php
namespace Shop;
class Calc {
  static function add($a, $b) { return ${add.replace(/[ab]/g, "$$$&")}; }
  static function half($a) { return $${half}; }
}
`,
    }),
    test: "tests/CalcTest.php",
    files: {
      "composer.json": JSON.stringify({ autoload: { "psr-4": { "Shop\\": "src/" } } }),
      "phpunit.xml.dist": `<phpunit bootstrap="vendor/autoload.php">
  <testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites>
</phpunit>
`,
      "tests/CalcTest.php": `<?php
use Shop\\Calc;
class CalcTest extends PHPUnit\\Framework\\TestCase {
  static function sums() { return ["small" => [2, 3, 5]]; }
  /** @dataProvider sums */
  function testAdds($a, $b, $sum) { $this->assertSame($sum, Calc::add($a, $b)); }
  function testHalves() { $this->assertSame(4, Calc::half(8)); }
}
`,
    },
  },
};
