import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ROOT } from "./project.js";

/** Where the scripts in .ci/setup.d install the programs and models that tests and benchmarks use. */
export const TOOLS = process.env.CREDENCE_TEST_TOOLS ?? join(homedir(), ".cache/credence-test-tools");

/** The reference data sets, which are not part of this repository. */
export const DATA = resolve(ROOT, "../shared/data");
