import { languageOf } from "../../languages/index.js";
import {
  isFixturePath,
  isProsePath,
  isRunnerSettingsPath,
  isSnapshotPath,
  isTestPath,
} from "../../languages/paths.js";
import { parseSource } from "../../languages/syntax/parse.js";
import { inlineTestsOf } from "../../languages/syntax/tests.js";
import type { ChangedFile } from "../change/change.js";
import type { Scratch, TrialResult } from "../oracles/oracle.js";

/** The change apart from its tests, and from the settings that they need in order to run. */
export function underTest(files: readonly ChangedFile[]): ChangedFile[] {
  const isAside = [isTestPath, isFixturePath, isSnapshotPath, isProsePath, isRunnerSettingsPath];
  return files.filter(
    ({ path, status, before, after }) =>
      !isAside.some((is) => is(path)) &&
      (before !== null || status === "added") &&
      (after !== null || status === "deleted"),
  );
}

/** The file as it was. Where tests live beside the code, they stay as they are now. */
async function oldText({ path, oldPath, before, after }: ChangedFile): Promise<string | null> {
  if (before === null || after === null || !languageOf(path)?.tests.inline) return before;
  const [old, now] = [await parseSource(oldPath, before), await parseSource(path, after)];
  if (!old || !now) return before;
  const code = inlineTestsOf(old).reduceRight(
    (text, { startIndex, endIndex }) => text.slice(0, startIndex) + text.slice(endIndex),
    before,
  );
  return [code, ...inlineTestsOf(now).map(({ text }) => text)].join("\n");
}

/** Runs the work's tests on the old code, in a copy of the work, and puts that back. */
export async function runWithoutChange(
  scratch: Scratch,
  files: readonly ChangedFile[],
  options: Parameters<Scratch["runTests"]>[0],
): Promise<TrialResult> {
  try {
    for (const file of files) if (file.path !== file.oldPath) await scratch.write(file.path, null);
    for (const file of files) await scratch.write(file.oldPath, await oldText(file));
    return await scratch.runTests(options);
  } finally {
    for (const { path, oldPath } of files) if (path !== oldPath) await scratch.write(oldPath, null);
    for (const { path, after } of files) await scratch.write(path, after);
  }
}
