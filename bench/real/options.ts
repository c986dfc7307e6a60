import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../../test/support/project.js";

const { values } = parseArgs({
  allowPositionals: true,
  options: {
    /** A regular expression for the ids of the cases. */
    only: { type: "string", default: "" },
    /** So many cases, in a fixed random order. */
    sample: { type: "string" },
    /** The folder of another build of Credence. */
    build: { type: "string", default: ROOT },
    /** More flags for `verify`, as in --flags=--deep. */
    flags: { type: "string", default: "" },
    /** Where the checkouts go. Two runs at once on one project need two folders. */
    work: { type: "string", default: join("/var/tmp/credence-bench", basename(ROOT)) },
    /** Seconds after which a run is ended, and has given no verdict. */
    limit: { type: "string", default: "150" },
    /** Lay each case in its checkout and print how to judge it, but run nothing. */
    lay: { type: "boolean", default: false },
    /** Judge again what has a saved result. */
    again: { type: "boolean", default: false },
    /** Judge again what was judged at a higher load than this. A budget buys fewer tests on a busy machine. */
    "max-load": { type: "string", default: "Infinity" },
    /** Judge nothing, and report the saved results. */
    report: { type: "boolean", default: false },
    /** Changes: judge the projects that were put aside, too. */
    aside: { type: "boolean", default: false },
    /** Patches: all 361. */
    all: { type: "boolean", default: false },
    /** Patches: take the ground truth from the whole suite, which takes hours. */
    whole: { type: "boolean", default: false },
    write: { type: "boolean" },
    saved: { type: "boolean" },
  },
});

export const OPTIONS = {
  ...values,
  only: new RegExp(values.only),
  sample: Number(values.sample ?? Infinity),
  build: resolve(values.build),
  flags: values.flags.split(" ").filter(Boolean),
  work: resolve(values.work),
  limit: Number(values.limit),
  maxLoad: Number(values["max-load"]),
};
