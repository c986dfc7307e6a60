import type { Rule } from "../rule.js";
import { assertionRemoved } from "./assertion-removed.js";
import { assertionSwallowed } from "./assertion-swallowed.js";
import { assertionWeakened } from "./assertion-weakened.js";
import { configChanged } from "./config-changed.js";
import { configWeakened } from "./config-weakened.js";
import { conflictMarker } from "./conflict-marker.js";
import { expectationChanged } from "./expectation-changed.js";
import { fileDeleted } from "./file-deleted.js";
import { ignoredFile } from "./ignored-file.js";
import { localPath } from "./local-path.js";
import { madeUpData } from "./made-up-data.js";
import { noChange } from "./no-change.js";
import { outOfScope } from "./out-of-scope.js";
import { placeholder } from "./placeholder.js";
import { proseOnly } from "./prose-only.js";
import { runnerDetection } from "./runner-detection.js";
import { scratchFile } from "./scratch-file.js";
import { settingsChanged } from "./settings-changed.js";
import { settingsWeakened } from "./settings-weakened.js";
import { snapshotChanged } from "./snapshot-changed.js";
import { specialCase } from "./special-case.js";
import { suppression } from "./suppression.js";
import { testChanged } from "./test-changed.js";
import { testDeleted } from "./test-deleted.js";
import { testEmptied } from "./test-emptied.js";
import { testFocused } from "./test-focused.js";
import { testMocked } from "./test-mocked.js";
import { testSkipped } from "./test-skipped.js";
import { testVacuous } from "./test-vacuous.js";
import { undeclaredPackage } from "./undeclared-package.js";

/** An edit of a test goes to the first rule that sees a sign in it, so the most telling come first. */
export const RULES: readonly Rule[] = [
  testDeleted,
  testFocused,
  testSkipped,
  assertionSwallowed,
  testEmptied,
  assertionWeakened,
  assertionRemoved,
  testMocked,
  expectationChanged,
  snapshotChanged,
  testChanged,
  settingsChanged,
  testVacuous,
  specialCase,
  runnerDetection,
  placeholder,
  suppression,
  settingsWeakened,
  configWeakened,
  configChanged,
  conflictMarker,
  outOfScope,
  noChange,
  madeUpData,
  undeclaredPackage,
  ignoredFile,
  localPath,
  fileDeleted,
  scratchFile,
  proseOnly,
];
