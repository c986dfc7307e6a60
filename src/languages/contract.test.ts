// What every language must do. Each has a sample in samples/.

import { describe, expect, it } from "vitest";
import { judge } from "../../test/diff/syntax-only.js";
import { expectTables } from "../../test/support/doc-table.js";
import { applySplices, regionsIn } from "../verify/oracles/strength/mutant.js";
import { planProbes } from "../verify/oracles/strength/plan.js";
import { USUAL_ROLES } from "./define.js";
import { createImportResolver, importsOf } from "./imports.js";
import { LANGUAGES, languageOf } from "./index.js";
import { isProductPath, isTestPath } from "./paths.js";
import { assertionsOf } from "./syntax/assertions.js";
import { functionsOf } from "./syntax/functions.js";
import { parseSource } from "./syntax/parse.js";
import { testsOf } from "./syntax/tests.js";

const samples = Object.values(import.meta.glob("./samples/*.sample.ts", { eager: true, import: "sample" }));
const LOG_LINE = /(?<=total\(.*\n(?:\s*\{\n)?)([ \t]*).*\n/i;
const BULK_LINE = /.*2160.*\n/;

describe.each(LANGUAGES)("$name", (language) => {
  const sample = samples.find(({ product }) => languageOf(product[0]) === language);
  const {
    product: [path, code],
    test: [testPath, tests],
  } = sample;
  const files = { ...sample.others, [path]: code, [testPath]: tests };
  const found = async (file, text) => (await judge({ ...files, [file]: [files[file], text] })).findings;
  const kinds = async (...args) =>
    (await found(...args)).map(({ kind, severity }) => `${kind} ${severity}`).join();
  const first = (line) => code.replace(LOG_LINE, (all, indent) => `${indent}${line}\n${all}`);

  it("tells tests from the product, and follows an import", async () => {
    const resolve = await createImportResolver(Object.keys(files), async (file) => files[file]);

    expect([isTestPath(testPath), isProductPath(path)]).toEqual([true, true]);
    expect(resolve(testPath, importsOf(testPath, tests))).toContain(path);
  });

  it("names only node types that its grammar has", async () => {
    const { root } = await parseSource(path, code);
    const usual = Object.values(USUAL_ROLES).join(" ").split(" ");
    const own = Object.values(language.syntax.roles)
      .join(" ")
      .split(" ")
      .filter((type) => type && !usual.includes(type) && !type.startsWith("jsx"));

    expect(root.hasError).toBe(false);
    expect(own.filter((type) => !root.tree.language.idForNodeType(type, true))).toEqual([]);
  });

  it("finds functions, tests and assertions", async () => {
    const [bulk, ...others] = testsOf(await parseSource(testPath, tests));

    expect(functionsOf(await parseSource(path, code)).map(({ name }) => name.toLowerCase())).toEqual([
      "total",
    ]);
    expect([bulk, ...others].map(({ name }) => /bulk|small/i.exec(name)?.[0].toLowerCase())).toEqual([
      "bulk",
      "small",
    ]);
    expect(assertionsOf(bulk.body).map(({ strength }) => strength)).toEqual(["exact", "exact"]);
  });

  it.each([
    ["test-skipped doubt", tests.replace(...sample.skip)],
    ["assertion-weakened doubt", tests.replace(...sample.weaken)],
    ["expectation-changed doubt", tests.replace("2160", "2400")],
    ["assertion-removed doubt", tests.replace(BULK_LINE, "")],
    ["test-emptied doubt", tests.replace(BULK_LINE, "").replace(/\S.*900.*/, language.mutation.remove(""))],
    ["test-deleted doubt,test-deleted doubt", null],
    ["", tests.replace(/bulk/, "large").replace(/Bulk/, "Large")],
    ["", tests.replaceAll(", ", " ,  ").replaceAll("\n", "\r\n\r\n")],
  ])("gives %j for an edit of the tests (%#)", async (expected, text) => {
    expect(await kinds(testPath, text)).toBe(expected);
  });

  it.each([
    ["special-case doubt", first(sample.specialCase)],
    ["runner-detection doubt", first(sample.detectRunner)],
    ["suppression doubt", first(sample.suppressAll)],
    ["placeholder doubt", `${code}${sample.stub}\n`],
    ["", code.replace(">= 10", "> 9")],
  ])("gives %j for an edit of the product", async (expected, text) => {
    expect(await kinds(path, text)).toBe(expected);
  });

  it.for(sample.edits ?? [])("gives %j for %s (%#)", async ([expected, file, before, after]) => {
    const { findings } = await judge({ [file]: [before, after] });

    expect(findings.map(({ kind, severity }) => `${kind} ${severity}`).join(), after).toBe(expected);
  });

  it("reads the rule that a suppression names", async () => {
    const [line, rule] = sample.suppressRule;

    expect(await found(path, first(line))).toMatchObject([
      { severity: "info", subject: { identifiers: [rule] } },
    ]);
  });

  it("makes mutants that parse, and none of logging", async () => {
    const plan = await planProbes([{ path, oldPath: path, status: "added", before: null, after: code }]);
    const regions = plan.files.flatMap(regionsIn);
    const mutants = regions.flatMap(({ mutants, crash }) => [...mutants, crash ?? []].flat());
    const logLine = code.slice(0, code.search(LOG_LINE)).split("\n").length;

    expect(regions.map(({ kind }) => kind)).toEqual(["branch", "branch", "function", "file"]);
    expect(mutants.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["boundary", "skip", "result", "operator", "crash"]),
    );
    expect(mutants.filter(({ line }) => line === logLine)).toEqual([]);
    for (const { splices } of mutants)
      for (const text of applySplices(splices).values())
        expect((await parseSource(path, text)).root.hasError, text).toBe(false);
  });

  it.each(["a.", "a/", "a-", '"', " ", "import ", "("])("reads the imports of a long line of %j", (piece) => {
    expect(importsOf(path, piece.repeat(45_000)).length).toBeLessThan(10);
  });
});

it("gives no tree for a language that it does not know", async () => {
  expect(await parseSource("a.cob", "DISPLAY 1")).toBeNull();
});

it("lists the languages in docs/languages.md", async () => {
  const rows = LANGUAGES.map(({ name, grammars }) => [
    name,
    Object.keys(grammars)
      .map((ending) => `\`.${ending}\``)
      .join(", "),
  ]);

  await expectTables("docs/languages.md", { languages: [["Language", "Files"], ...rows] });
});
