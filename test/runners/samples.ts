import { join } from "node:path";
import { TOOLS } from "../support/places.js";
import type { Files } from "../support/project.js";
import { config, POM, packageJson, RUNNER_MODULES } from "../verify/support.js";
import { C_SAMPLES } from "./samples/c.js";
import { CPP_SAMPLES } from "./samples/cpp.js";
import { CSHARP_SAMPLES } from "./samples/csharp.js";
import { KOTLIN_SAMPLES } from "./samples/kotlin.js";
import { PHP_SAMPLES } from "./samples/php.js";
import { RUBY_SAMPLES } from "./samples/ruby.js";
import type { Sample } from "./samples/sample.js";

const script = (add: string, half: string) => ({
  "calc.js": `exports.add = (a, b) => ${add};\nexports.half = (a) => ${half};\n`,
});
const suite = (head: string, equal: (a: string, b: number) => string) => `${head}
describe("calc", () => {
  it("adds", () => { ${equal("calc.add(2, 3)", 5)}; });
  it("halves", () => { ${equal("calc.half(8)", 4)}; });
});
`;
const toBe = (a: string, b: number) => `expect(${a}).toBe(${b})`;
const equal = (a: string, b: number) => `require("node:assert").strictEqual(${a}, ${b})`;
const node = (
  call: string,
  run: string,
  text: string,
  more: Files = {},
  needed = [RUNNER_MODULES],
): Sample => ({
  runner: call.split(" ")[0] ?? "",
  call,
  needs: needed,
  source: script,
  test: "test/calc.test.js",
  files: { "package.json": packageJson({ test: run }), "test/calc.test.js": text, ...more },
});
const REQUIRE = 'const calc = require("../calc.js");';
const NODE_TEST = suite(`${REQUIRE}\nconst { describe, it } = require("node:test");`, equal);
const python = (add: string, half: string) => ({
  "src/calc.py": `def add(a, b):\n    return ${add}\n\n\ndef half(a):\n    return ${half}\n`,
});
const UNITTEST = `import unittest
from calc import add, half

class CalcTest(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(add(2, 3), 5)

    def test_halves(self):
        self.assertEqual(half(8), 4)
`;
const DJANGO_PYTHON = join(TOOLS, "django/bin/python");
const java = (add: string, half: string) => ({
  "src/main/java/calc/Calc.java": `package calc;\nclass Calc {\n  static int add(int a, int b) { return ${add}; }\n  static int half(int a) { return ${half}; }\n}\n`,
});
const JAVA_TEST = {
  "src/test/java/calc/CalcTest.java": `package calc;
import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;
class CalcTest {
  @Test void adds() { assertEquals(5, Calc.add(2, 3)); }
  @Test void halves() { assertEquals(4, Calc.half(8)); }
}
`,
};

/** The same two functions and their tests, for each test runner. */
export const SAMPLES: Record<string, Sample> = {
  "node:test under npm": node("node --test", "node --test", NODE_TEST, {}, []),
  "jest under yarn": node(
    "jest",
    "NODE_OPTIONS=--no-warnings jest",
    suite(REQUIRE, toBe),
    { "yarn.lock": "" },
    [RUNNER_MODULES, "yarn"],
  ),
  "vitest under pnpm": node(
    "vitest run",
    "vitest",
    suite('import { describe, expect, it } from "vitest";\nimport calc from "../calc.js";', toBe),
    { "pnpm-lock.yaml": "" },
    [RUNNER_MODULES, "pnpm"],
  ),
  "mocha under make": node(
    "mocha --reporter spec",
    "",
    suite(REQUIRE, equal),
    { Makefile: ".PHONY: test\ntest:\n\t@mocha\n" },
    [RUNNER_MODULES, "make"],
  ),
  bun: node("bun test", "bun test", suite(REQUIRE, toBe), { "bun.lock": "" }, ["bun"]),
  pytest: {
    runner: "pytest",
    call: "python3 -m pytest tests",
    needs: ["pytest"],
    source: python,
    test: "tests/test_calc.py",
    files: {
      "tests/test_calc.py":
        "from calc import add, half\n\n\ndef test_adds():\n    assert add(2, 3) == 5\n\n\ndef test_halves():\n    assert half(8) == 4\n",
    },
  },
  unittest: {
    runner: "unittest",
    call: "python3 -m unittest discover -v -s tests",
    needs: ["python3"],
    source: python,
    test: "tests/test_calc.py",
    files: {
      ...config([{ type: "command", run: "python3 -m unittest discover -s tests" }]),
      "tests/test_calc.py": UNITTEST,
    },
  },
  Django: {
    runner: "django",
    call: `${DJANGO_PYTHON} manage.py test`,
    needs: [DJANGO_PYTHON],
    source: python,
    test: "shop/tests.py",
    files: {
      ...config([{ type: "command", run: `${DJANGO_PYTHON} manage.py test` }]),
      "manage.py": `import sys
from django.conf import settings
from django.core.management import execute_from_command_line
settings.configure()
execute_from_command_line(sys.argv)
`,
      "shop/__init__.py": "",
      "shop/tests.py": UNITTEST,
    },
  },
  go: {
    runner: "go",
    call: "go test ./...",
    needs: ["go"],
    source: (add, half) => ({
      "calc/calc.go": `package calc\n\nfunc Add(a, b int) int { return ${add} }\n\nfunc Half(a int) int { return ${half} }\n`,
    }),
    test: "calc/calc_test.go",
    files: {
      "go.mod": "module example.test/calc\n\ngo 1.19\n",
      "calc/calc_test.go": `package calc

import "testing"

func TestAdds(t *testing.T) {
	t.Run("small", func(t *testing.T) {
		if got := Add(2, 3); got != 5 {
			t.Errorf("got %d, want 5", got)
		}
	})
}

func TestHalves(t *testing.T) {
	if Half(8) != 4 {
		t.Fatal("wrong half")
	}
}
`,
    },
  },
  cargo: {
    runner: "cargo",
    call: "cargo test",
    needs: ["cargo"],
    source: (add, half) => ({
      "src/lib.rs": `pub fn add(a: i32, b: i32) -> i32 { ${add} }\npub fn half(a: i32) -> i32 { ${half} }\n`,
    }),
    test: "tests/calc.rs",
    files: {
      "Cargo.toml":
        '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ntest = false\ndoctest = false\n',
      "tests/calc.rs":
        "#[test]\nfn adds() { assert_eq!(calc::add(2, 3), 5); }\n#[test]\nfn halves() { assert_eq!(calc::half(8), 4); }\n",
    },
  },
  Maven: {
    runner: "maven",
    call: "mvn -B test",
    needs: ["mvn"],
    source: java,
    test: "src/test/java/calc/CalcTest.java",
    files: {
      "pom.xml": POM,
      ".mvn/maven.config": "-o\n",
      ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -Xshare:auto\n",
      ...JAVA_TEST,
    },
  },
  ...RUBY_SAMPLES,
  ...PHP_SAMPLES,
  ...C_SAMPLES,
  ...CPP_SAMPLES,
  ...CSHARP_SAMPLES,
};

/** Too slow for each run of the tests. The soak takes them. */
export const SLOW_SAMPLES: Record<string, Sample> = {
  Gradle: {
    runner: "gradle",
    call: "gradle test",
    needs: ["gradle"],
    source: java,
    test: "src/test/java/calc/CalcTest.java",
    files: {
      ...JAVA_TEST,
      "settings.gradle": "rootProject.name = 'calc'\n",
      "gradle.properties": "org.gradle.daemon=false\n",
      "build.gradle": `plugins { id 'java' }
repositories { mavenLocal() }
dependencies {
  testImplementation 'org.junit.jupiter:junit-jupiter:5.10.2'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.10.2'
}
test { useJUnitPlatform() }
`,
    },
  },
  "jest behind Turborepo": {
    runner: "jest",
    call: "jest",
    needs: [RUNNER_MODULES],
    source: (add, half) => ({ "packages/calc/calc.js": script(add, half)["calc.js"] }),
    test: "packages/calc/test/calc.test.js",
    files: {
      ...config([
        {
          type: "command",
          run: "turbo run test",
          env: { TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
        },
      ]),
      "package.json": packageJson(
        {},
        { name: "top", packageManager: "npm@10.0.0", workspaces: ["packages/*"] },
      ),
      "turbo.json": JSON.stringify({ tasks: { test: {} } }),
      "packages/calc/package.json": packageJson({ test: "jest" }, { name: "calc" }),
      "packages/calc/test/calc.test.js": suite(REQUIRE, toBe),
    },
  },
  ...KOTLIN_SAMPLES,
};
