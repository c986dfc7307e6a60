import { expect, it, vi } from "vitest";
import { needs } from "../support/needs.js";
import type { Files } from "../support/project.js";
import { config, POM, packageJson, project, RUNNER_MODULES } from "./support.js";

interface Family {
  needs: string[];
  /** `add` and `half` are the bodies of the two functions. */
  source(add: string, half: string): Files;
  files: Files;
  /** Where the test of `add` is. */
  test: string;
}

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
const node = (run: string, text: string, more: Files = {}, needed = [RUNNER_MODULES]): Family => ({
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

const FAMILIES: Record<string, Family> = {
  "node:test under npm": node("node --test", NODE_TEST, {}, []),
  "jest under yarn": node("jest", suite(REQUIRE, toBe), { "yarn.lock": "" }, [RUNNER_MODULES, "yarn"]),
  "vitest under pnpm": node(
    "vitest",
    suite('import { describe, expect, it } from "vitest";\nimport calc from "../calc.js";', toBe),
    { "pnpm-lock.yaml": "" },
    [RUNNER_MODULES, "pnpm"],
  ),
  "mocha under make": node("", suite(REQUIRE, equal), { Makefile: ".PHONY: test\ntest:\n\t@mocha\n" }, [
    RUNNER_MODULES,
    "make",
  ]),
  bun: node("bun test", suite(REQUIRE, toBe), { "bun.lock": "" }, ["bun"]),
  pytest: {
    needs: ["pytest"],
    source: python,
    test: "tests/test_calc.py",
    files: {
      "tests/test_calc.py":
        "from calc import add, half\n\n\ndef test_adds():\n    assert add(2, 3) == 5\n\n\ndef test_halves():\n    assert half(8) == 4\n",
    },
  },
  unittest: {
    needs: ["python3"],
    source: python,
    test: "tests/test_calc.py",
    files: {
      ...config([{ type: "command", run: "python3 -m unittest discover -s tests" }]),
      "tests/test_calc.py": `import unittest
from calc import add, half

class CalcTest(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(add(2, 3), 5)

    def test_halves(self):
        self.assertEqual(half(8), 4)
`,
    },
  },
  go: {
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
};

it.for(Object.entries(FAMILIES))(
  "%s: tells a new failure from an old one, and accepts the fix",
  async ([, family], context) => {
    needs(context, ...family.needs);
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const { judge } = await project(
      { ...family.files, ...family.source("a + b", "a / 4") },
      { modules: family.needs.includes(RUNNER_MODULES) },
    );

    const broken = await judge(family.source("a * b", "a / 4"));
    expect(broken.action).toBe("retry");
    expect(broken.findings).toMatchObject([
      {
        kind: "test-failed",
        severity: "fault",
        file: family.test,
        line: expect.any(Number),
        message: expect.stringMatching(/adds.*[56]/i),
      },
      { kind: "old-failure", severity: "doubt", message: expect.stringMatching(/halves/i) },
    ]);

    const fixed = await judge(family.source("b + a", "a / 2"));
    expect(fixed).toMatchObject({ action: "accept", score: 1, findings: [] });
    expect(fixed.checks[0]?.detail).toMatch(/^[23] passed$/);
  },
);
