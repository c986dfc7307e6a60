import { lineOf } from "../data.js";
import type { Source } from "../source.js";

/** A script whose name says that it runs the tests, such as `scripts/test` or `tests/runtests.py`. */
export const testScript: Source = {
  files:
    /^((tests?\/)?run[-_]?tests?(\.\w+)?|tests?\.sh|(bin|scripts?|tools|\.?ci|\.?mise[-/]tasks)\/(run[-_]?)?tests?(\.\w+)?)$/,
  read: (_, path) => ({ steps: [{ run: lineOf([`./${path}`]) }] }),
};
