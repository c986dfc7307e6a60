import { expect, it, vi } from "vitest";
import { SAMPLES } from "../runners/samples.js";
import { needs } from "../support/needs.js";
import { project } from "./support.js";

it.for([
  ["node:test under npm", "unused.js", "exports.a = 1;\n"],
  ["pytest", "src/unused.py", "A = 1\n"],
  ["go", "calc/other.go", "//go:build other\n\npackage calc\n"],
  ["cargo", "src/unused.rs", "pub fn a() {}\n"],
] as const)(
  "%s: names a changed file that the tests did not load, and no other",
  async ([name, file, text], context) => {
    const sample = SAMPLES[name];
    needs(context, ...sample.needs);
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const { judge } = await project({ ...sample.files, ...sample.source("a + b", "a / 2") });
    const verdict = await judge({ ...sample.source("b + a", "a / 2"), [file]: text });
    expect(verdict).toMatchObject({ action: "accept", findings: [{ kind: "not-loaded", file }] });
  },
);

it("sends back Rust that does not compile behind a feature", async (context) => {
  needs(context, "cargo");
  const { files, source } = SAMPLES.cargo;
  const { judge } = await project({
    ...files,
    "Cargo.toml": `${files["Cargo.toml"]}[features]\nextra = []\n`,
    "src/lib.rs": `#[cfg(feature = "extra")]\npub mod extra;\n${source("a + b", "a / 2")["src/lib.rs"]}`,
    "src/extra.rs": "pub fn a() -> i32 { 1 }\n",
  });
  const verdict = await judge({ "src/extra.rs": 'pub fn a() -> i32 { "1" }\n' });
  expect(verdict).toMatchObject({ action: "retry", findings: [{ file: "src/extra.rs" }] });
});

it("compiles the Go packages that a selection leaves out", async (context) => {
  needs(context, "go");
  const { files, source } = SAMPLES.go;
  const many = Array.from({ length: 2000 }, (_, at) => `func Test${at}(t *testing.T) {}`).join("\n");
  const { judge } = await project({
    ...files,
    "calc/calc.go": `${source("a + b", "a / 2")["calc/calc.go"]}\nconst Zero = 0\n`,
    // At this pace the whole suite looks too slow to run, on any machine.
    "calc/slow_test.go":
      'package calc\nimport ("testing"; "time")\nfunc TestSlow(t *testing.T) { time.Sleep(time.Second) }\n',
    "other/other_test.go": `package other\nimport "testing"\n${many}\n`,
    "cmd/main.go": 'package main\nimport "example.test/calc/calc"\nfunc main() { println(calc.Zero) }\n',
  });
  const verdict = await judge(source("a + b", "a / 2"), { budgetMs: 100_000 });
  expect(verdict).toMatchObject({ action: "retry", reason: expect.stringContaining("go vet") });
});
