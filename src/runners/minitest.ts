// Minitest, and test-unit, which is started in the same ways.
import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { countOf, reportedTest, reportOf } from "../evidence/reports/report.js";
import { shellQuote } from "../platform/process.js";
import { inBundle, RUBY_MANIFEST, rspec } from "./rspec.js";
import type { Runner } from "./runner.js";
import { joined, withPaths } from "./shared/words.js";

const TOTALS = /^\d+ (runs|tests), \d+ assertions, \d+ failures, \d+ errors\b.*$/m;
/** Does what Rake's test task does, without the other gems that a Rakefile loads. */
const LOAD_ALL = "for f in Dir[*ARGV.shift(ARGV.size)].sort do require f end";
const USUAL_GLOBS = ["test", "tests", "spec"].flatMap((top) =>
  ["*_test", "test_*", "*_spec", "spec_*", "tc_*"].map((name) => `${top}/**/${name}.rb`),
);
const HELPER = /helper\.rb$|\/(fixtures?|dummy|support)\//;
const [FIELD, RECORD] = ["\u241f", "\u241e"];

/** Neither has a report of its own. This loads no library, since that could clash with the bundle's. */
const PROBE = String.raw`module CredenceProbe
  def self.write(*fields)
    text = fields.map { |field| field.to_s.b }.join("\u241f".b) + "\u241e".b
    File.open("#{__dir__}/minitest-results", "ab") { |file| file.write(text) }
  end

  def self.record(test, name, status, faults)
    file = test.class.instance_method(name).source_location[0] rescue nil
    frames = faults.flat_map { |fault| [fault.message, *fault.location].map { |part| part.to_s.b } }
    write(status, test.class.name, name, file, frames.join("\n"))
  end

  module Suite
    def run(*)
      CredenceProbe.write("start")
      super.tap { CredenceProbe.write("end") }
    end
  end

  module Minitest
    def run(*)
      super.tap do
        CredenceProbe.record(self, name, skipped? ? "skipped" : passed? ? "passed" : "failed", failures)
      end
    end
  end

  module TestUnit
    def run(result, *)
      known = result.faults.size
      super.tap do
        faults = result.faults.drop(known).reject { |fault| fault.label == "Notification" }
        isBad = faults.any? { |fault| %w[Failure Error].include?(fault.label) }
        CredenceProbe.record(self, method_name, isBad ? "failed" : faults.any? ? "skipped" : "passed", faults)
      end
    end
  end

  name_of = Module.instance_method(:name)
  TracePoint.new(:end) do |point|
    case name_of.bind(point.self).call
    when "Minitest" then point.self.singleton_class.prepend(Suite)
    when "Minitest::Test" then point.self.prepend(Minitest)
    when "Test::Unit::UI::TestRunnerMediator" then point.self.prepend(Suite)
    when "Test::Unit::TestCase" then point.self.prepend(TestUnit)
    end
  end.enable
end
`;

/** The strings on the lines of a Rakefile that set one of these keys of a task. */
function settingOf(rakefile: string, keys: string): string[] {
  const lines = rakefile.match(new RegExp(String.raw`^ *\w+\.(?:${keys})\b.{0,300}`, "gm")) ?? [];
  return lines.flatMap((line) => line.match(/(?<=["'[ ])[\w./*{},-]+(?=["'\] ])/g)?.slice(1) ?? []);
}

export const minitest: Runner = {
  name: "minitest",
  command:
    /^(rake|rails) test(:\w+)?( |$)|^ruby (.* )?(-I ?(lib:)?(tests?|spec)\b|\S*(\btest_\w+|_test)\.rb)/,
  sources: /\.rb$/,
  manifest: RUBY_MANIFEST,
  manifestIsOptional: true,
  async detect(project) {
    const { files, read } = project;
    const isRspec = await rspec.detect(project);
    const tests = files.filter(
      (path) => path.endsWith(".rb") && !HELPER.test(path) && !(isRspec && /^spec\/|_spec\.rb$/.test(path)),
    );
    const inUse = (globs: string[]): string[] =>
      globs.filter((glob) => tests.some((path) => picomatch.isMatch(path, glob)));
    const rakefile = await read("Rakefile");
    const named = inUse(
      settingOf(rakefile, "pattern|test_files|test_globs").filter((glob) => glob.includes("*")),
    );
    const globs = named.length > 0 ? named : inUse(USUAL_GLOBS);
    if (globs.length === 0) return null;
    if (files.includes("bin/rails")) return { test: "bin/rails test" };
    const libs = [...globs.map((glob) => glob.split("/")[0] ?? ""), ...settingOf(rakefile, "libs")].filter(
      (lib) => files.some((path) => path.startsWith(`${posix.normalize(lib)}/`)),
    );
    const preloads = settingOf(rakefile, "ruby_opts").filter((option) => /^-r(?!ubygems)./.test(option));
    const options = [...new Set(["lib", ...libs, "test"])].map((lib) => `-I${lib}`);
    const paths = [...new Set(globs)].map((glob) => shellQuote(`./${glob}`));
    return { test: ["ruby", ...options, ...preloads, "-e", shellQuote(LOAD_ALL), ...paths].join(" ") };
  },
  prepare(launch) {
    const { line, env } = inBundle(launch);
    // RUBYOPT has no way to quote a space.
    if (!launch.reports || /\s/.test(launch.reports)) return { line, env };
    const probe = join(launch.reports, "probe.rb");
    writeFileSync(probe, PROBE);
    return { line, env: { ...env, RUBYOPT: joined(" ", launch.env.RUBYOPT, `-r${probe}`) } };
  },
  select: (call, files) =>
    call.includes(LOAD_ALL) || call.includes("rails ") ? withPaths(call, files) : null,
  keepGoing: (call) => call.replace(/ --fail-fast/g, ""),
  signature: TOTALS,
  readOutput(lines) {
    const totals = lines.filter((line) => TOTALS.test(line));
    const [failed, skipped] = [
      countOf(totals, "failures|errors"),
      countOf(totals, "skips|pendings|omissions"),
    ];
    return reportOf([], { passed: countOf(totals, "runs|tests") - failed - skipped, failed, skipped });
  },
  readReport(text) {
    const records = text.split(RECORD).map((record) => record.split(FIELD));
    const tests = records.flatMap(([status, suite = "", name = "", file, message = ""]) => {
      if (status !== "passed" && status !== "failed" && status !== "skipped") return [];
      // A spec's method holds its number, which moves when one is added above it.
      const title = name.replace(/^test_\d{4}_|^test: /, "");
      const said = message
        .replace(/^(Expected: .*)\n +Actual/, "$1, actual")
        .replace("but was\n", "but was ");
      return reportedTest(title, status, { group: suite, suite, file: file || null, message: said });
    });
    const count = (mark: string): number => records.filter(([first]) => first === mark).length;
    return reportOf(tests, {}, count("start") > count("end") ? "the tests stopped before their end" : null);
  },
};
