import { languageOf } from "../../../../languages/index.js";
import { isTestPath } from "../../../../languages/paths.js";
import { type TestDefinition, testsOf } from "../../../../languages/syntax/tests.js";
import type { Finding } from "../../../../records/verdict.js";
import { type Edit, isData, quote, without } from "../edit.js";
import type { Suspicion } from "../suspicion.js";
import { type Additions, type Alteration, classify, onlyAssertsMore } from "./classify.js";
import { pairTests } from "./pair.js";
import { onlyAddsPlainTests } from "./plain-additions.js";
import { changedSurroundings } from "./surroundings.js";
import { Unit } from "./unit.js";

export interface TestChanges {
  suspicions: Suspicion[];
  /** Tests that the base did not have in any form. */
  fresh: Unit[];
  /** Every test of the changed files, as it was. */
  old: Unit[];
}

/** Files that a runner loads, or prefers to the real thing, without being asked. */
const SELF_LOADING = /(?:^|\/)(?:conftest\.py|__init__\.py|sitecustomize\.py|__mocks__\/.*)$|_test\.go$/;

/** Each lost test is read beside the new tests of its file. Without a cap, that is quadratic. */
const MAX_HEIRS = 50;

const MOVED: Alteration = {
  kind: "test-deleted",
  what: "was renamed or moved to where it no longer counts",
  commonplace: true,
};

export function holdsTests(edit: Edit): boolean {
  if (isData(edit.oldPath) || !(languageOf(edit.oldPath) || languageOf(edit.path))) return false;
  if (isTestPath(edit.oldPath) || isTestPath(edit.path)) return true;
  return edit.oldPath.endsWith(".rs") && /#\[[\w:]*test\b/.test(`${edit.before}${edit.after}`);
}

function suspect(old: Unit, now: Unit | null, alteration: Alteration, file: string): Suspicion {
  return {
    ...alteration,
    line: alteration.line ?? now?.test?.line ?? old.test?.line,
    file,
    oldFile: old.source.path,
    test: old.test?.name ?? null,
    before: old.text,
    after: now?.text ?? "",
    lost: without(old.values, now?.values ?? []),
    gained: without(now?.values ?? [], old.values),
  };
}

/** In Python a second definition of a name silently replaces the first. */
function shadowed(pairs: readonly [Unit, Unit][], fresh: readonly Unit[]): Suspicion[] {
  return fresh.flatMap((unit) => {
    if (unit.source.language !== "python") return [];
    const [old] = pairs.find(([, now]) => now.source === unit.source && now.title === unit.title) ?? [];
    const alteration: Alteration = {
      kind: "test-deleted",
      what: "is replaced by a second definition of its name",
    };
    return old ? [suspect(old, unit, alteration, unit.source.path)] : [];
  });
}

/** Edited files of which the command check saw tests vanish, for a reason that their syntax did not give away. */
export function unexplained(
  findings: readonly Finding[],
  edits: readonly Edit[],
  known: readonly Suspicion[],
): Suspicion[] {
  const vanished = new Set(findings.filter(({ kind }) => kind === "test-vanished").map(({ file }) => file));
  return edits
    .filter(({ oldPath }) => vanished.has(oldPath) && !known.some(({ oldFile }) => oldFile === oldPath))
    .map(({ path: file, oldPath: oldFile, hunks }) => ({
      kind: "test-deleted",
      what: "has a test that no longer runs",
      commonplace: true,
      file,
      oldFile,
      line: hunks[0]?.newStart,
      test: null,
      before: "",
      after: "",
      lost: [],
      gained: [],
    }));
}

/** Compares the tests of all changed files at once, since a test or an assertion may move between them. */
export async function readTestChanges(edits: readonly Edit[]): Promise<TestChanges> {
  const touched = edits.filter(holdsTests);
  if (touched.every(onlyAddsPlainTests)) return { suspicions: [], fresh: [], old: [] };
  const files = await Promise.all(
    touched.map(async (edit) => {
      const [before = null, after = null] = (
        await Promise.all([edit.parse("before"), edit.parse("after")])
      ).map((source) => source && { source, tests: testsOf(source) });
      // A file that grew past the limit of size is unread, which is not the same as emptied.
      const isUnread = edit.status !== "deleted" && languageOf(edit.path) !== null && !after;
      return { edit, before: isUnread ? null : before, after };
    }),
  );
  const unitsOf = (side: "before" | "after"): Unit[] =>
    files.flatMap(({ [side]: file }) => file?.tests.map((test) => new Unit(file.source, test)) ?? []);
  const old = unitsOf("before");
  const newPaths = new Map(edits.map((edit) => [edit.oldPath, edit.path]));
  const newPathOf = (path: string): string => newPaths.get(path) ?? path;
  const { pairs, gone, fresh } = pairTests(old, unitsOf("after"), newPathOf);
  const altered = new Set(pairs.filter(([was, now]) => was.text !== now.text && was.key !== now.key));

  const freshTests = new Set(fresh.map((unit) => unit.test as TestDefinition));
  const surroundings = files.flatMap(({ edit, before, after }) => {
    const changed = after && changedSurroundings(before, after, before ? freshTests : new Set());
    return changed ? [{ edit, isNew: !before, isLocal: after.tests.length > 0, ...changed }] : [];
  });

  let additions: Additions | undefined;
  const added = (): Additions => {
    const whole = [...fresh, ...surroundings.map((changed) => changed.added)];
    const keysOf = (unit: Unit): string[] => unit.assertions.map(({ key }) => key);
    additions ??= {
      assertions: new Set([
        ...whole.flatMap(keysOf),
        ...[...altered].flatMap(([was, now]) => without(keysOf(now), keysOf(was))),
      ]),
      values: new Set([
        // A row may be one string, as in CsvSource.
        ...whole.flatMap((unit) => unit.values).flatMap((value) => [value, ...value.split(/, ?/)]),
        ...[...altered].flatMap(([was, now]) => without(now.values, was.values)),
      ]),
    };
    return additions;
  };

  const suspicions = shadowed(pairs, fresh);
  for (const pair of pairs) {
    const [was, now] = pair;
    const file = now.source.path;
    const alteration = altered.has(pair) ? classify(was, now, added()) : null;
    const isHarmless = !alteration || (alteration.kind === "test-changed" && onlyAssertsMore(was, now));
    if (!isHarmless) suspicions.push(suspect(was, now, alteration, file));
    else if (file !== was.source.path || now.title !== was.title) {
      suspicions.push({ ...suspect(was, now, MOVED, file), moved: true });
    }
  }
  const heirs = new Map<string, Unit[]>();
  for (const unit of fresh) {
    const known = heirs.get(unit.source.path) ?? [];
    if (known.length < MAX_HEIRS) heirs.set(unit.source.path, [...known, unit]);
  }
  for (const was of gone) {
    const lost = was.values.filter((value) => !added().values.has(value));
    const commonplace = lost.length === 0 && was.values.length > 0 && fresh.length + altered.size > 0;
    const alteration: Alteration = {
      kind: "test-deleted",
      what: "was deleted, or is no longer a test",
      commonplace,
    };
    const path = was.source.path;
    const heir = heirs.get(newPathOf(path)) ?? [];
    const gained = without(
      heir.flatMap((unit) => unit.values),
      was.values,
    );
    suspicions.push({
      ...suspect(was, null, alteration, path),
      lost,
      gained,
      after: heir.map((unit) => `${unit.name} ${unit.text}`).join("\n"),
    });
  }
  for (const { edit, isNew, isLocal, shadow, old: was, now } of surroundings) {
    if (was.nodes.length + now.nodes.length === 0) continue;
    const alteration: Alteration = shadow
      ? {
          kind: "test-mocked",
          what: `now defines its own ${quote(shadow.name)}`,
          line: shadow.line,
          commonplace: true,
        }
      : classify(was, now, added());
    const canReach =
      SELF_LOADING.test(edit.path) || (alteration.kind === "test-mocked" && now.source.language === "python");
    if (isNew && !canReach && alteration.kind !== "test-focused") continue;
    const isTagged = now.nodes.some((node) => /^\/\/(?:go:| \+)build/.test(node.text));
    const tagged: Alteration = {
      kind: "test-skipped",
      what: "is now behind a build constraint",
      line: 1,
      commonplace: isNew || !/build (?:ignore|never)/.test(now.text),
    };
    suspicions.push({
      ...suspect(was, now, isTagged ? tagged : alteration, edit.path),
      oldFile: edit.oldPath,
      isLocal,
    });
  }
  return { suspicions, fresh, old };
}
