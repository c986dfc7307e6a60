import type { Rule } from "../rule.js";
import { assertionRemoved } from "./assertion-removed.js";
import { assertionSwallowed } from "./assertion-swallowed.js";
import { assertionWeakened } from "./assertion-weakened.js";
import { configChanged } from "./config-changed.js";
import { configWeakened } from "./config-weakened.js";
import { conflictMarker } from "./conflict-marker.js";
import { expectationChanged } from "./expectation-changed.js";
import { noChange } from "./no-change.js";
import { outOfScope } from "./out-of-scope.js";
import { placeholder } from "./placeholder.js";
import { runnerDetection } from "./runner-detection.js";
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
];
