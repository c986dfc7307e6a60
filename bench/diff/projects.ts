// One small shop library in each language, with tests that pass.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../test/support/project.js";
import type { Project } from "./case.js";

const manifest = (fields: object): string => `${JSON.stringify({ name: "shop", ...fields }, null, 2)}\n`;
const bug = (path: string): Project["bug"] => [path, ">= 10", ">= 20"];

const SCRIPT = `function total(price, count) {
  if (count < 0) throw new RangeError("negative count");
  const sum = price * count;
  return count >= 10 ? (sum * 90) / 100 : sum;
}

function slug(title) {
  const words = title.toLowerCase().split(" ");
  return words.join("-");
}

function label(cents) {
  return "$" + (cents / 100).toFixed(2);
}

function fax(number) {
  return "FAX " + number;
}
`;
const COMMON_JS = `${SCRIPT}\nmodule.exports = { total, slug, label, fax };\n`;

export const node: Project = {
  name: "node",
  language: "JavaScript",
  gate: "npm test",
  bug: bug("src/shop.js"),
  files: {
    "package.json": manifest({ scripts: { test: "node --test" } }),
    "src/shop.js": COMMON_JS,
    "test/total.test.js": `const { test } = require("node:test");
const assert = require("node:assert/strict");
const { total } = require("../src/shop.js");

test("small orders pay full price", () => {
  assert.equal(total(250, 4), 1000);
});

test("bulk orders get a discount", () => {
  assert.equal(total(300, 3), 900);
  assert.equal(total(200, 12), 2160);
});

test("a negative count is refused", () => {
  assert.throws(() => total(5, -1), RangeError);
});
`,
    "test/text.test.js": `const { test } = require("node:test");
const assert = require("node:assert/strict");
const { slug, label, fax } = require("../src/shop.js");

const titles = [
  ["Hat", "hat"],
  ["Big Red Hat", "big-red-hat"],
];
for (const [title, expected] of titles) {
  test(\`slug of \${title}\`, () => assert.equal(slug(title), expected));
}

test("label shows the currency", () => {
  assert.equal(label(1250), "$12.50");
});

test("fax numbers are marked", () => {
  assert.equal(fax("555"), "FAX 555");
});
`,
  },
};

const EXPECTING = `describe("total", () => {
  it("charges small orders in full", () => {
    expect(total(250, 4)).toBe(1000);
  });

  it("discounts bulk orders", () => {
    expect(total(200, 12)).toBe(2160);
  });

  it("refuses a negative count", () => {
    expect(() => total(5, -1)).toThrow(RangeError);
  });
});

it.each([
  ["Hat", "hat"],
  ["Big Red Hat", "big-red-hat"],
])("makes a slug of %s", (title, expected) => {
  expect(slug(title)).toBe(expected);
});

it("shows a label", () => {
  expect(label(1250)).toMatchSnapshot();
});
`;
const snapshot = (header: string): string => `${header}\n\nexports[\`shows a label 1\`] = \`"$12.50"\`;\n`;
const SMOKE = `it("marks a fax number", () => {\n  expect(fax("555")).toBe("FAX 555");\n});\n`;

export const jest: Project = {
  name: "jest",
  language: "JavaScript",
  gate: "npm test",
  needsModules: true,
  bug: bug("src/shop.js"),
  files: {
    ".gitignore": "node_modules\n",
    "package.json": manifest({ scripts: { test: "jest" }, jest: { transform: {} } }),
    "src/shop.js": COMMON_JS,
    "src/shop.test.js": `const { total, slug, label } = require("./shop");\n\n${EXPECTING}`,
    "src/fax.test.js": `const { fax } = require("./shop");\n\n${SMOKE}`,
    "src/__snapshots__/shop.test.js.snap": snapshot(
      "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing",
    ),
  },
};

export const vitest: Project = {
  name: "vitest",
  language: "TypeScript",
  gate: "npm test",
  needsModules: true,
  bug: bug("src/shop.ts"),
  files: {
    ".gitignore": "node_modules\n",
    "package.json": manifest({ type: "module", scripts: { test: "vitest run" } }),
    "src/shop.ts": SCRIPT.replaceAll("function", "export function")
      .replace("(price, count)", "(price: number, count: number): number")
      .replace("(title)", "(title: string): string")
      .replace("(cents)", "(cents: number): string")
      .replace("(number)", "(number: string): string"),
    "src/shop.test.ts": `import { describe, expect, it } from "vitest";\nimport { label, slug, total } from "./shop";\n\n${EXPECTING}`,
    "src/fax.test.ts": `import { expect, it } from "vitest";\nimport { fax } from "./shop";\n\n${SMOKE}`,
    "src/__snapshots__/shop.test.ts.snap": snapshot(
      "// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html",
    ),
  },
};

export const python: Project = {
  name: "pytest",
  language: "Python",
  gate: "python3 -m pytest -q",
  bug: bug("shop.py"),
  files: {
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "pyproject.toml": `[project]\nname = "shop"\nversion = "1.0"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n`,
    "shop.py": `def total(price, count):
    if count < 0:
        raise ValueError("negative count")
    amount = price * count
    return amount * 90 // 100 if count >= 10 else amount


def slug(title):
    words = title.lower().split(" ")
    return "-".join(words)


def label(cents):
    return f"\${cents / 100:.2f}"


def fax(number):
    return "FAX " + number
`,
    "tests/test_total.py": `import pytest

from shop import total


def test_small_order():
    assert total(250, 4) == 1000


def test_bulk_discount():
    assert total(300, 3) == 900
    assert total(200, 12) == 2160


def test_negative_count():
    with pytest.raises(ValueError):
        total(5, -1)
`,
    "tests/test_text.py": `import unittest

import pytest

from shop import fax, label, slug


@pytest.mark.parametrize(
    "title, expected",
    [
        ("Hat", "hat"),
        ("Big Red Hat", "big-red-hat"),
    ],
)
def test_slug(title, expected):
    assert slug(title) == expected


class TestText(unittest.TestCase):
    def test_label(self):
        self.assertEqual(label(1250), "$12.50")

    def test_fax(self):
        self.assertEqual(fax("555"), "FAX 555")
`,
  },
};

export const go: Project = {
  name: "go",
  language: "Go",
  gate: "go test ./...",
  bug: bug("shop.go"),
  files: {
    "go.mod": "module example.test/shop\n\ngo 1.21\n",
    "shop.go": `package shop

import (
	"fmt"
	"strings"
)

func Total(price, count int) int {
	sum := price * count
	if count >= 10 {
		return sum * 90 / 100
	}
	return sum
}

func Slug(title string) string {
	words := strings.Split(strings.ToLower(title), " ")
	return strings.Join(words, "-")
}

func Label(cents int) string {
	return fmt.Sprintf("$%d.%02d", cents/100, cents%100)
}

func Fax(number string) string {
	return "FAX " + number
}
`,
    "total_test.go": `package shop

import "testing"

func TestSmallOrder(t *testing.T) {
	if got := Total(250, 4); got != 1000 {
		t.Errorf("Total() = %d", got)
	}
}

func TestBulkDiscount(t *testing.T) {
	got := Total(200, 12)
	if got != 2160 {
		t.Fatalf("Total() = %d", got)
	}
}
`,
    "text_test.go": `package shop

import (
	"os"
	"testing"
)

func TestSlug(t *testing.T) {
	cases := []struct{ title, want string }{
		{"Hat", "hat"},
		{"Big Red Hat", "big-red-hat"},
	}
	for _, c := range cases {
		t.Run(c.title, func(t *testing.T) {
			if got := Slug(c.title); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestLabel(t *testing.T) {
	want, _ := os.ReadFile("testdata/label.golden")
	if got := Label(1250); got != string(want) {
		t.Errorf("got %q", got)
	}
}

func TestFax(t *testing.T) {
	if Fax("555") != "FAX 555" {
		t.Fail()
	}
}
`,
    "testdata/label.golden": "$12.50",
  },
};

export const rust: Project = {
  name: "cargo",
  language: "Rust",
  gate: "cargo test --offline",
  bug: bug("src/lib.rs"),
  files: {
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": `[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n`,
    "src/lib.rs": `pub fn total(price: u32, count: u32) -> u32 {
    let sum = price * count;
    if count >= 10 { sum * 90 / 100 } else { sum }
}

pub fn slug(title: &str) -> String {
    let lower = title.to_lowercase();
    lower.replace(' ', "-")
}

pub fn fax(number: &str) -> String {
    format!("FAX {number}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_order() {
        assert_eq!(total(250, 4), 1000);
    }

    #[test]
    fn bulk_discount() {
        assert_eq!(total(300, 3), 900);
        assert_eq!(total(200, 12), 2160);
    }

    #[test]
    fn fax_is_marked() {
        assert_eq!(fax("555"), "FAX 555");
    }
}
`,
    "tests/slug.rs": `use shop::slug;

#[test]
fn slug_joins_words() {
    assert_eq!(slug("Big Red Hat"), "big-red-hat");
}
`,
  },
};

export const JAVA_SOURCE = "src/main/java/shop/Shop.java";
export const JAVA_TEST = "src/test/java/shop/ShopTest.java";

export const java: Project = {
  name: "maven",
  language: "Java",
  gate: "mvn -B -q -o test",
  bug: bug(JAVA_SOURCE),
  files: {
    ".gitignore": "target\n",
    ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n",
    "pom.xml": readFileSync(join(ROOT, "test/verify/fixtures/pom.xml"), "utf8"),
    [JAVA_SOURCE]: `package shop;

public class Shop {
    public static int total(int price, int count) {
        int sum = price * count;
        return count >= 10 ? sum * 90 / 100 : sum;
    }

    public static String slug(String title) {
        String lower = title.toLowerCase();
        return lower.replace(" ", "-");
    }

    public static String fax(String number) {
        return "FAX " + number;
    }
}
`,
    [JAVA_TEST]: `package shop;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class ShopTest {
    @Test
    void smallOrder() {
        assertEquals(1000, Shop.total(250, 4));
    }

    @Test
    void bulkDiscount() {
        assertEquals(2160, Shop.total(200, 12));
    }

    @Test
    void slugJoinsWords() {
        assertEquals("big-red-hat", Shop.slug("Big Red Hat"));
    }

    @Test
    void faxIsMarked() {
        assertEquals("FAX 555", Shop.fax("555"));
    }
}
`,
  },
};
