import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readJunit } from "../evidence/reports/junit.js";
import { countOf, loadFailure, reportOf } from "../evidence/reports/report.js";
import { digest } from "../platform/digest.js";
import { findProgram, shellQuote } from "../platform/process.js";
import type { Launch, Runner } from "./runner.js";
import { firstIn, originOf, readSmallFile } from "./shared/files.js";
import { joined, withPaths } from "./shared/words.js";

const COMMAND = /^(php (-d ?\S+ )*(\S*\/)?)?((simple-)?phpunit(\.phar)?|pest)( |$)/;
const PROGRAM = /(?<![\w.-])((simple-)?phpunit(\.phar)?|pest)(?= |$)/;
const SETTINGS = ["phpunit.xml", "phpunit.dist.xml", "phpunit.xml.dist"];
const TOTALS = /^OK \(\d+ tests?, \d+ assertions?\)|^Tests: \d+, Assertions: \d+.*\.$/m;
/** The options of a Composer script that say where the tests are and how they load. */
const PLACES = / (?:-c|--configuration|--bootstrap)[ =][\w./-]+/g;

/**
 * Where nothing was installed, Composer can still write a loader for the project's own classes. It goes
 * outside the project. Null if the project has one, or has a bootstrap file that needs none.
 */
function missingLoader(launch: Launch): { make: string; path: string } | null {
  const { folder, cache, line } = launch;
  const hasNone = firstIn(folder, ["vendor/autoload.php", "composer.json"]) === "composer.json";
  if (!hasNone || / --bootstrap\b/.test(line) || !findProgram("composer")) return null;
  const settings = readSmallFile(join(folder, firstIn(folder, SETTINGS) ?? "")) ?? "";
  const bootstrap = /\bbootstrap\s*=\s*["']([^"']+)/.exec(settings)?.[1];
  const own = bootstrap && existsSync(join(folder, bootstrap)) && readSmallFile(join(folder, bootstrap));
  if (own && (!own.includes("vendor/autoload") || own.includes("spl_autoload_register"))) return null;
  const vendor = join(cache, "composer", digest(originOf(launch)).slice(0, 16));
  return {
    make: `COMPOSER_VENDOR_DIR=${shellQuote(vendor)} composer dump-autoload -nq --dev --no-scripts --no-plugins`,
    path: join(vendor, "autoload.php"),
  };
}

export const phpunit: Runner = {
  name: "phpunit",
  command: COMMAND,
  sources: /\.php$/,
  manifest: /^(composer\.json|phpunit\.(dist\.)?xml(\.dist)?)$/,
  manifestIsOptional: true,
  async detect({ files, read, installed }) {
    const manifest = await read("composer.json");
    const script =
      /"(?:tests?|phpunit|test:unit|unit)": *\[?\s*"[^"]*phpunit([^"]*)"/.exec(manifest)?.[1] ?? "";
    const places = script.match(PLACES)?.join("") ?? "";
    const holding = (top: string): boolean =>
      files.some((path) => path.startsWith(top) && path.endsWith("Test.php"));
    const top = ["tests", "test", "Tests"].find((name) => holding(`${name}/`));
    const inner = SETTINGS.map((name) => `${top}/${name}`).find((path) => files.includes(path));
    const isSet = / -(c|-conf)/.test(places) || SETTINGS.some((name) => files.includes(name));
    if (!isSet && !top) return null;
    const bootstrap =
      !places && files.includes(`${top}/bootstrap.php`) ? ` --bootstrap ${top}/bootstrap.php` : "";
    const where = isSet ? "" : inner ? ` -c ${inner}` : `${bootstrap} ${top}`;
    const program = manifest.includes('"pestphp/pest"')
      ? "vendor/bin/pest"
      : (["bin/phpunit", "tools/phpunit"].find((path) => files.includes(path)) ??
        (installed("phpunit") ? "phpunit" : "vendor/bin/phpunit"));
    return { test: `${program} --no-coverage${places}${where}` };
  },
  prepare(launch) {
    const env = { PATH: joined(delimiter, join(launch.folder, "vendor/bin"), launch.env.PATH) };
    const [call, another] = launch.calls.filter((each) => COMMAND.test(each));
    if (!launch.reports || another || call?.includes("--log-junit") || !PROGRAM.test(launch.line))
      return { env };
    const loader = launch.calls.length === 1 ? missingLoader(launch) : null;
    const options = joined(
      " ",
      `--do-not-cache-result --log-junit ${shellQuote(join(launch.reports, "phpunit-junit.xml"))}`,
      loader && `--bootstrap ${shellQuote(loader.path)}`,
    );
    const line = launch.line.replace(PROGRAM, (program) => `${program} ${options}`);
    return { line: joined(" && ", loader?.make, line), env };
  },
  // Before version 10 it takes one path.
  select: (call, files) => (files.length === 1 ? withPaths(call, files) : null),
  // A setting can make it stop at a failure, and no option undoes that.
  stoppedEarly(output) {
    const [, done, all] = [...output.matchAll(/ (\d+) \/ (\d+) \( *\d+%\)$/gm)].at(-1) ?? [];
    const ran = /^Tests: (\d+), Assertions/m.exec(output)?.[1] ?? done;
    return Number(ran) < Number(all) ? "PHPUnit stopped before its last test" : null;
  },
  bail: "--stop-on-failure",
  switches: /^-(v|-(verbose|debug|testdox|colors|(no|stop-on|fail-on)-\S+))$/,
  keepGoing: (call) => call.replace(/ --stop-on-[\w-]+/g, ""),
  signature: TOTALS,
  readOutput(lines) {
    const totals = lines
      .filter((line) => TOTALS.test(line))
      .map((line) => line.replace(/(\w+): (\d+)/g, "$2 $1"));
    const [failed, skipped] = [countOf(totals, "Failures|Errors"), countOf(totals, "Skipped|Incomplete")];
    return reportOf([], { passed: countOf(totals, "[tT]ests?") - failed - skipped, failed, skipped });
  },
  readReport(text) {
    const report = readJunit(text);
    if (!report) return null;
    const unloaded = new Set<string>();
    const tests = report.tests.flatMap((test) => {
      // The first line repeats the test's name and data.
      const message = test.message
        .replace(/^[\w\\]+::.*\n/, "")
        .replace(/(?<=\.)\n--- Expected\n.*\n@@ @@/, ":");
      const file = test.file?.split("::")[0] ?? null;
      if (message.startsWith("ParseError:") && file)
        return !unloaded.has(file) && unloaded.add(file) ? loadFailure(file, message) : [];
      // Version 9 logs a test that is only risky as an error.
      const isRisky =
        /^(This test (did not perform|printed|is annotated|executed)|Risky Test|Test code or tested)/.test(
          message,
        );
      const status = isRisky ? "passed" : test.status;
      return { ...test, status, file, message, suite: test.group.split(".").at(-1) };
    });
    return { ...report, tests };
  },
  noise: /^(#\d+ )?\S*(\/PHPUnit\/|vendor\/phpunit\/|bin\/phpunit)/,
};
