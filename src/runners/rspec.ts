import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import * as z from "zod";
import { countOf, loadFailure, reportedTest, reportOf } from "../evidence/reports/report.js";
import { shellQuote } from "../platform/process.js";
import type { Launch, Runner } from "./runner.js";
import { originOf } from "./shared/files.js";
import { joined, withPaths } from "./shared/words.js";

export const RUBY_MANIFEST = /^(Gemfile|Rakefile|\.rspec|.+\.gemspec)$/;
const COMMAND = /^(rspec|rake spec)( |$)/;
const TOTALS = /^\d+ examples?, \d+ failures?\b.*$/m;
const FAILURE = /^rspec '?\.\/(\S+?\.rb)\S* # (.*)$/;

/** Stands in for `bundler/setup`, which many test helpers load, where no bundle is installed. */
const NO_BUNDLE = `require "bundler"
def Bundler.setup(*) self end
def Bundler.require(*)
  definition.dependencies.each { |gem| begin; Kernel.require(gem.name); rescue LoadError; end }
end
`;

/**
 * Runs a bare call in the project's bundle if that is installed, and otherwise with the machine's gems.
 * Work that edits a locked bundle gets no such way out.
 */
export function inBundle(launch: Launch): { line: string; env: NodeJS.ProcessEnv } {
  const { line, folder, cache, calls } = launch;
  const env = {
    // An installed release of the same gem could otherwise be tested in the project's place.
    RUBYLIB: joined(delimiter, join(folder, "lib"), launch.env.RUBYLIB),
    BUNDLE_APP_CONFIG: launch.env.BUNDLE_APP_CONFIG ?? join(originOf(launch), ".bundle"),
  };
  if (calls.length > 1 || !/^(rspec|ruby)\b/.test(line)) return { line, env };
  const standIns = join(cache, "ruby");
  mkdirSync(join(standIns, "bundler"), { recursive: true });
  writeFileSync(join(standIns, "bundler/setup.rb"), NO_BUNDLE);
  // Some helpers call `Bundler.setup` themselves.
  const preload = existsSync(join(folder, "Gemfile")) && 'RUBYOPT="-rbundler/setup $RUBYOPT"';
  const bare = joined(" ", `RUBYLIB=${shellQuote(joined(delimiter, standIns, env.RUBYLIB))}`, preload, line);
  if (!existsSync(join(folder, "Gemfile.lock"))) return { line: bare, env };
  const isInUse = "bundle check --dry-run || ! git diff --quiet HEAD -- Gemfile Gemfile.lock";
  return { line: `if (${isInUse}) >/dev/null 2>&1; then bundle exec ${line}\nelse ${bare}\nfi`, env };
}

const example = z.object({
  id: z.string(),
  full_description: z.string(),
  status: z.string(),
  exception: z.object({ message: z.string(), backtrace: z.array(z.string()).nullable() }).optional(),
});
const results = z.object({ messages: z.array(z.string()).default([]), examples: z.array(example) });

export const rspec: Runner = {
  name: "rspec",
  command: COMMAND,
  sources: /(?<!_test)\.rb$/,
  manifest: RUBY_MANIFEST,
  manifestIsOptional: true,
  async detect({ files, read }) {
    const specs = files.filter(
      (path) => path.endsWith("_spec.rb") && !/(^|\/)(fixtures?|vendor)\//.test(path),
    );
    const top = ["spec", "specs", "test"].find((name) => specs.some((path) => path.startsWith(`${name}/`)));
    if (files.includes(".rspec")) return specs.length > 0 ? { test: "rspec" } : null;
    // Minitest has specs too.
    const helpers = files.filter((path) => path.startsWith(`${top}/`) && path.endsWith("helper.rb"));
    if (!top || /require.{1,3}m(in|ax)itest/.test(await read(...helpers, ...specs.slice(0, 3)))) return null;
    return { test: top === "spec" ? "rspec" : `rspec ${top}` };
  },
  prepare(launch) {
    const { line, env } = inBundle(launch);
    const isOnly = launch.calls.filter((call) => COMMAND.test(call)).length === 1;
    const path = isOnly && launch.reports && shellQuote(join(launch.reports, "rspec-results.json"));
    const SPEC_OPTS = joined(
      " ",
      launch.env.SPEC_OPTS,
      path && `--no-fail-fast -f progress -f json -o ${path}`,
    );
    return { line, env: { ...env, SPEC_OPTS } };
  },
  select: (call, files) => (call.includes("rake ") ? null : withPaths(call, files)),
  switches: /^-([bw]|-(backtrace|warnings|colou?r|no-\S+))$/,
  keepGoing: (call) => call.replace(/ --fail-fast(=\d+)?/g, ""),
  signature: TOTALS,
  readOutput(lines) {
    const totals = lines.filter((line) => TOTALS.test(line));
    const [failed, skipped] = [countOf(totals, "failures?"), countOf(totals, "pending")];
    const tests = lines.flatMap((line) => {
      const [, file = null, name] = FAILURE.exec(line) ?? [];
      return name ? reportedTest(name, "failed", { file }) : [];
    });
    const passed = countOf(totals, "examples?") - failed - skipped;
    return reportOf(tests, { passed, failed: failed + countOf(totals, "errors?"), skipped });
  },
  readReport(text) {
    const { data } = results.safeParse(parseJson(text));
    if (!data) return null;
    const unloaded = data.messages.flatMap((message) => {
      const [, file, why = ""] =
        /^\s*(?:An error occurred w|W)hile loading (?:\.\/)?(\S+?)\.?\s(.*)/s.exec(message) ?? [];
      return file ? loadFailure(file, why) : [];
    });
    const tests = data.examples.map(({ id, full_description: name, status, exception }) => {
      const frames = exception?.backtrace?.filter((frame) => !/\/(gems|lib\/ruby)\//.test(frame)) ?? [];
      const message = [exception?.message.trim().replace(/\n+ *got:/, ", got:"), ...frames.slice(0, 5)].join(
        "\n",
      );
      // The id has the file that runs it, where `file_path` may be that of a shared example.
      const file = id.replace(/^\.\/|\[[\d:]+\]$/g, "");
      return reportedTest(name, status === "failed" || status === "passed" ? status : "skipped", {
        file,
        message,
      });
    });
    return reportOf([...unloaded, ...tests]);
  },
  noise: /^\s*(# |from )?\/\S*\/(gems|lib\/ruby)\//,
};

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
