import type { Alteration } from "./suite/classify.js";

/** A change to the tests or their settings, whose severity waits for a run of the old tests. */
export interface Suspicion extends Alteration {
  /** Where it is now, and where it was. */
  file: string;
  oldFile: string;
  /** The old test's name. Null when any test may be affected. */
  test: string | null;
  /** The old and the new code or text. */
  before: string;
  after: string;
  /** The inputs and expected values that went, and those that came. */
  lost: string[];
  gained: string[];
  /** Nothing in it changed but its name or place. */
  moved?: boolean;
  /** It lies beside the tests of one file, and so is unlikely to reach those of another. */
  isLocal?: boolean;
}

/** What the old tests said about the new code. */
export interface Outcome {
  /** `broken`: they no longer compile or load. `unknown`: they could not be run. */
  status: "passes" | "fails" | "broken" | "unknown";
  /** The names of those that fail. */
  failing: string[];
  /** Each failure is of a name that is no longer there, and not of an assertion. */
  missesName: boolean;
  /** Tests that pass under the old settings and do not run under the new. */
  unrun: string[];
}
