import type { Files } from "../../support/project.js";

export interface Sample {
  /** The name of its runner. */
  runner: string;
  /** A direct call of that runner. */
  call: string;
  needs: string[];
  /** `add` and `half` are the bodies of the two functions. */
  source(add: string, half: string): Files;
  files: Files;
  /** Where the test of `add` is. */
  test: string;
  /** Where the test of `half` is, if not there too. */
  otherTest?: string;
}
