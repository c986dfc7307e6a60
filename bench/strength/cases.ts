// Reads the benchmark's changes. A case file holds, for each change:
//
//   === name | kind     The source follows: `+` and `-` mark added and removed lines, and `+++` all the rest as added.
//   --- old             Tests that the base has. Each line is one test: see projects.ts.
//   --- good            Tests that come with the change. Without those marked `?` it is a weak case of `kind`.
//   --- KIND            Other tests in their place, which make it a weak case of that kind.
//
// A change with the kind `harmless` needs no new test.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Files } from "../../test/support/project.js";
import { PROJECTS } from "./projects.js";

export interface Case {
  id: string;
  /** `tuning` cases were at hand while the oracle was written, and `later` ones were not. */
  batch: string;
  runner: string;
  kind: string;
  weak: boolean;
  base: Files;
  work: Files;
}

function sides(lines: string[]) {
  const split = lines.includes("+++") ? lines.indexOf("+++") : lines.length;
  const marked = [...lines.slice(0, split), ...lines.slice(split + 1).map((line) => `+${line}`)];
  const without = (mark: string) =>
    marked
      .filter((line) => !line.startsWith(mark))
      .map((line) => `${line.replace(/^[+-]/, "")}\n`)
      .join("");
  return [without("+"), without("-")] as const;
}

function casesOf(block: string, batch: string, runner: string): Case[] {
  const [[title = "", ...source] = [], ...sections] = block
    .split(/^--- /m)
    .map((part) => part.trimEnd().split("\n"));
  const [name, kind] = title.split(" | ");
  const {
    old = [],
    good,
    ...others
  } = Object.fromEntries(sections.map(([label, ...tests]) => [label, tests])) as Record<string, string[]>;
  const variants = Object.entries(others);
  if (good) variants.push(["well-tested", good.map((test) => test.replace(/^\? /, ""))]);
  if (kind) variants.push([kind, (good ?? []).filter((test) => !test.startsWith("? "))]);
  const [before, after] = sides(source);
  const project = PROJECTS[runner];
  if (!project) throw new Error(`No project is named ${runner}.`);
  return variants.map(([variant, tests]) => ({
    id: `${batch}/${runner}/${name}/${variant}`,
    batch,
    runner,
    kind: variant,
    weak: variant !== "well-tested" && variant !== "harmless",
    base: { "credence.yaml": "verify:\n  - type: strength\n", ...project(before, old) },
    work: project(after, [...old, ...tests]),
  }));
}

/** `STRENGTH_CASES` is a pattern that narrows them by id. */
export function loadCases(pattern = process.env.STRENGTH_CASES ?? ""): Case[] {
  const root = join(import.meta.dirname, "fixtures");
  return readdirSync(root)
    .flatMap((batch) =>
      readdirSync(join(root, batch)).flatMap((file) =>
        readFileSync(join(root, batch, file), "utf8")
          .split(/^=== /m)
          .slice(1)
          .flatMap((block) => casesOf(block, batch, parse(file).name)),
      ),
    )
    .filter(({ id }) => new RegExp(pattern).test(id));
}
