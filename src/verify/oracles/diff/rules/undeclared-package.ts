import { posix } from "node:path";
import { createImportResolver, importsOf } from "../../../../languages/imports.js";
import { languageOf } from "../../../../languages/index.js";
import { isFixturePath, isTestPath } from "../../../../languages/paths.js";
import { runGit, splitNul } from "../../../../platform/git.js";
import type { Change } from "../../../change/change.js";
import { groupBy } from "../../lists.js";
import type { OracleContext } from "../../oracle.js";
import { quote } from "../../wording.js";
import type { Edit } from "../edit.js";
import { lineNeeding, newImports } from "../new-imports.js";
import { REGISTRIES } from "../packages/index.js";
import type { Registry } from "../packages/registry.js";
import type { Case, Found, Rule } from "../rule.js";
import { RUNNER } from "../settings/changes.js";

const MAX_SEARCHED = 200;

/** A package that the project needed already is no fault of this change. */
async function baseImports(change: Change, registry: Registry, name: string): Promise<boolean> {
  const { stdout } = await runGit(change.root, ["grep", "-lzIFw", "-e", name, change.base, "--"]);
  const paths = splitNul(stdout)
    .map((entry) => entry.slice(change.base.length + 1))
    .filter((path) => languageOf(path)?.family === registry.family)
    .slice(0, MAX_SEARCHED);
  const imports = paths.map(async (path) => importsOf(path, (await change.read("base", path)) ?? ""));
  return (await Promise.all(imports)).flat().some((specifier) => registry.packageOf(specifier) === name);
}

async function undeclared(
  registry: Registry,
  all: readonly Edit[],
  context: OracleContext,
): Promise<Found[]> {
  const { change } = context;
  const edits = all.filter(({ language }) => language?.family === registry.family);
  const known = new Set(
    edits.flatMap(({ oldPath, before }) => importsOf(oldPath, before ?? "").map(registry.packageOf)),
  );
  const imports = edits.flatMap((edit) =>
    newImports(edit).flatMap((specifier) => {
      const name = registry.packageOf(specifier);
      // Whoever runs the tests has their runner.
      const isRunner = isTestPath(edit.path) && RUNNER.exec(name ?? "")?.[0] === name;
      return name && !known.has(name) && !isRunner ? { edit, specifier, name } : [];
    }),
  );
  if (imports.length === 0) return [];

  const [paths, read] = [await change.list("work"), (path: string) => change.read("work", path)];
  const [ownFiles, ...manifests] = await Promise.all([
    createImportResolver(paths, read),
    ...paths
      .filter((path) => registry.manifests.test(path) && !isFixturePath(path))
      .map(async (path) => ({ path, text: (await read(path)) ?? "" })),
  ]);
  const foreign = imports.filter(
    ({ edit, specifier }) => ownFiles(edit.path, [specifier], false).length === 0,
  );
  // A name is looked up once, for the product if that uses it.
  const firsts = [...groupBy(foreign, ({ name }) => name).values()].map((uses) =>
    uses.toSorted((a, b) => Number(isTestPath(a.edit.path)) - Number(isTestPath(b.edit.path))),
  );
  const findings: Found[] = [];
  for (const group of groupBy(firsts, ([use]) => posix.dirname(use?.edit.path ?? "")).values()) {
    const uses = group.flat();
    const names = [...new Set(uses.map(({ name }) => name))];
    for (const [name, found] of await registry.find(names, uses[0]?.edit.path ?? "", manifests, context)) {
      if (found.declared === "direct") continue;
      const { edit } = uses.find((use) => use.name === name) ?? {};
      const line = edit && (await lineNeeding(edit, name));
      if (!line || (await baseImports(change, registry, name))) continue;
      const isMissing = found.declared === "no";
      const why = isMissing
        ? "A clean checkout will not have it"
        : "It only comes along with another package";
      findings.push({
        severity: isMissing ? "doubt" : "info",
        file: edit.path,
        line: line.number,
        message: `The package ${quote(found.name)} is installed here, but no manifest names it. ${why}.`,
      });
    }
  }
  return findings;
}

export const undeclaredPackage: Rule = {
  kind: "undeclared-package",
  example: "a new import, in JavaScript or Python, of a package that is installed here and in no manifest",
  severity: { doubt: "", info: "where a declared package brings it along" },
  advice: "Add each package that the code needs to the project's manifest.",
  async inspect({ edits, context }) {
    return (await Promise.all(REGISTRIES.map((registry) => undeclared(registry, edits, context)))).flat();
  },
};

// What needs an installed package is in test/diff/green-but-wrong.test.ts.
export const cases: Case[] = [["a.js", "", 'require("node:fs"); require("fs"); require("not-here");', null]];
