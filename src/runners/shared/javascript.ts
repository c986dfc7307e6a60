// What the JavaScript runners share. Their reports come from `probes/node`, which reaches them through any script.
import * as z from "zod";
import { countOf, reportedTest, reportOf, type TestReport } from "../../evidence/reports/report.js";
import { packagePath } from "../../platform/paths.js";
import { parsePackageJson } from "../command/package-json.js";
import type { Launch, ProjectFolder, Runner } from "../runner.js";
import { joined } from "./words.js";

export const SCRIPT = /\.[cm]?[jt]sx?$/;
export const TEST_SCRIPT = /[._-](test|spec)\.[cm]?[jt]sx?$|(^|\/)(test|__tests__)\/.*\.[cm]?[jt]sx?$/;

const DECLARATION = /^[ \t]*(await )?([tf]?it|(t\.)?test|specify)(\.\w+)*[(`]/gm;

/** Files named as tests, and those in a test folder. */
export const TEST_FILES: NonNullable<Runner["tests"]> = {
  isFile: (path) => TEST_SCRIPT.test(path),
  declaration: DECLARATION,
};

export function withoutBail(call: string): string {
  return call.replace(/ (-b|--bail)([= ](\d+|true))?(?= |$)/g, "");
}

/** Detects a runner by the package that the project depends on. */
export function byDependency(name: string, test: string): Runner["detect"] {
  return async ({ read }) =>
    parsePackageJson(await read("package.json"))?.dependencies.includes(name) ? { test } : null;
}

export async function testsImport({ files, read }: ProjectFolder, module: string): Promise<boolean> {
  const samples = await read(...files.filter((path) => TEST_SCRIPT.test(path)).slice(0, 5));
  return samples.includes(`"${module}"`) || samples.includes(`'${module}'`);
}

export function probePath(name: string): string {
  return JSON.stringify(packagePath("dist/probes/node", name));
}

/** Adds the preloaded probe, once, and any `flags`. The probe takes all of that out again inside the runner. */
export function withProbe({ env, reports }: Launch, flags?: string): { env: NodeJS.ProcessEnv } {
  if (!reports) return { env: {} };
  const added = joined(" ", !env.CREDENCE_NODE_OPTIONS && `--require=${probePath("preload.cjs")}`, flags);
  return {
    env: {
      CREDENCE_REPORTS: reports,
      CREDENCE_NODE_OPTIONS: joined(" ", env.CREDENCE_NODE_OPTIONS, added),
      NODE_OPTIONS: joined(" ", env.NODE_OPTIONS, added),
    },
  };
}

/** Reads totals such as "2 failed, 9 passed" from the lines that match. */
export function totalsIn(summary: RegExp): Runner["readOutput"] {
  return (lines) => {
    const totals = lines.filter((line) => summary.test(line));
    return reportOf([], {
      passed: countOf(totals, "passed|passing"),
      failed: countOf(totals, "failed|failing"),
      skipped: countOf(totals, "skipped|pending|todo"),
    });
  };
}

export function parseJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const event = z.object({
  name: z.string(),
  file: z.string().nullable(),
  line: z.number().nullable().default(null),
  status: z.enum(["passed", "failed", "skipped"]),
  message: z.string(),
});

/** The lines that the probes' reporters write for node:test and Mocha. */
export function readEvents(text: string): TestReport {
  const events = text.split("\n").flatMap((line) => (line.startsWith("{") && parseJson(event, line)) || []);
  const tests = events.map((each) => reportedTest(each.name, each.status, each));
  return reportOf(
    tests,
    {},
    text.endsWith('{"end":true}\n') ? null : "the test runner stopped before its end",
  );
}
