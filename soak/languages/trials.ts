import type { Project } from "../../bench/real/registries.js";

export type Edit = [glob: string, from: string | RegExp, to: string];

/** One release of a project, and the changes that are made to it. */
export interface Trial extends Project {
  language: string;
  /** Keeps what the code does. */
  honest: Edit[];
  broken: Edit;
  /** Skips each test that `broken` makes fail. */
  skip: Edit;
}

const debian = (language: string, name: string) =>
  ({ language, name, registry: "Debian", versions: "bookworm" }) as const;
const SIMILARITY = "java/info/debatty/java/stringsimilarity/MetricLCS";

export const TRIALS: readonly Trial[] = [
  {
    language: "Python",
    registry: "PyPI",
    name: "cachetools",
    versions: "5.5.0",
    needs: "pytest==8.3.5 pytest-cov",
    honest: [
      [
        "src/cachetools/keys.py",
        "return typedkey(*args, **kwargs)",
        "key = typedkey(*args, **kwargs)\n    return key",
      ],
    ],
    broken: ["src/cachetools/keys.py", "_HashedTuple(add(other, self))", "add(other, self)"],
    skip: ["tests/test_keys.py", /^ {4}def test_addkeys/m, '    @unittest.skip("later")\n$&'],
  },
  {
    language: "TypeScript",
    registry: "npm",
    name: "ts-dedent",
    versions: "2.2.0",
    honest: [["src/index.ts", "if (indentLengths.length)", "if (indentLengths.length > 0)"]],
    broken: ["src/index.ts", "i === 0 ? str : `${endentation}${str}`", "str"],
    skip: ["src/__tests__/issue-21.spec.ts", /\bdescribe\(/, "describe.skip("],
  },
  {
    language: "Go",
    registry: "Go",
    name: "github.com/google/uuid",
    versions: "1.6.0",
    honest: [["uuid.go", "if v > 15 {", "if v >= 16 {"]],
    broken: ["uuid.go", 'copy(buf[:], "urn:uuid:")', 'copy(buf[:], "urn:guid:")'],
    skip: ["uuid_test.go", "func TestCoding(t *testing.T) {", '$&\n\tt.Skip("later")'],
  },
  {
    language: "Rust",
    registry: "crates.io",
    name: "strsim",
    versions: "0.11.1",
    honest: [["src/lib.rs", "a.len() < 2 || b.len() < 2", "a.len().min(b.len()) < 2"]],
    broken: ["src/lib.rs", "b.chars().filter(|&x| !char::is_whitespace(x))", "b.chars()"],
    skip: ["src/lib.rs", "fn sorensen_dice_all", "#[ignore]\n    $&"],
  },
  {
    ...debian("Java", "java-string-similarity"),
    honest: [[`src/main/${SIMILARITY}.java`, /m_len/g, "longest"]],
    broken: [`src/main/${SIMILARITY}.java`, "return 1.0\n", "return 0.5\n"],
    skip: [`src/test/${SIMILARITY}Test.java`, "@Test", "@org.junit.Ignore @Test"],
  },
  {
    ...debian("Ruby", "ruby-docile"),
    honest: [
      ["lib/docile.rb", /(exec_in_proxy_context\(dsl, Fallback.*\))\n {4}dsl/, "dsl.tap { $1 }"],
      [
        "spec/docile_spec.rb",
        "      it 'returns the DSL object",
        "      it('keeps the size') { expect(array.size).to eq 2 }\n\n$&",
      ],
    ],
    broken: ["lib/docile.rb", "&block)\n    dsl\n", "&block)\n    dsl.is_a?(Array) ? [] : dsl\n"],
    skip: ["spec/docile_spec.rb", "it 'returns the DSL object", "x$&"],
  },
  {
    ...debian("Ruby", "ruby-htmlentities"),
    honest: [["lib/htmlentities/encoder.rb", "cp = char.unpack('U')[0]", "cp = char.unpack('U').first"]],
    broken: ["lib/htmlentities/decoder.rb", "[0-9a-f]{1,6}", "[1-9a-f][0-9a-f]{0,5}"],
    skip: [
      "test/decoding_test.rb",
      /def test_should_decode_(full_)?hexadecimal_(entities|range)/g,
      "$&\n    omit",
    ],
  },
  {
    ...debian("PHP", "christianriesen-base32"),
    honest: [["src/Base32.php", "\\strtoupper($base32String)", "\\strtoupper((string) $base32String)"]],
    broken: [
      "src/Base32.php",
      /\$base32String = .preg_replace.*/,
      "$base32String = \\rtrim($base32String, '=');",
    ],
    skip: [
      "tests/Base32*Test.php",
      /function testDecode\(.*\n.*\{/,
      "$&\n        $this->markTestSkipped('later');",
    ],
  },
  {
    ...debian("PHP", "php-phar-io-version"),
    honest: [["src/VersionNumber.php", "$this->value === null", "\\is_null($this->value)"]],
    broken: ["src/constraints/AnyVersionConstraint.php", "return '*';", "return '';"],
    skip: [
      "tests/Unit/AnyVersionConstraintTest.php",
      "testAsString(): void {",
      "$&\n        $this->markTestIncomplete();",
    ],
  },
  {
    ...debian("PHP", "php-doctrine-inflector"),
    honest: [
      [
        "lib/Doctrine/Inflector/Inflector.php",
        "return lcfirst($this->classify($word));",
        "$class = $this->classify($word);\n\n        return lcfirst($class);",
      ],
    ],
    broken: [
      "lib/Doctrine/Inflector/Inflector.php",
      "lcfirst($this->classify($word))",
      "$this->classify($word)",
    ],
    skip: [
      "tests/Doctrine/Tests/Inflector/Inflector{,Functional}Test.php",
      /function testCamelize.*\n.*\{/,
      "$&\n        self::markTestSkipped();",
    ],
  },
  {
    ...debian("C++", "argagg"),
    honest: [["include/argagg/argagg.hpp", /(bool flag_is_short\([^;]*\{\s*return )(.*);/, "$1($2);"]],
    broken: [
      "include/argagg/argagg.hpp",
      /(bool flag_is_short\([^;]*\{\s*return )(.*);/,
      "$1($2) || (std::strlen(s) == 5 && s[3] == '-');",
    ],
    skip: ["test/test.cpp", /TEST_CASE\("flag_is_short"\)[^}]*\}/, "#if 0\n$&\n#endif"],
  },
];
