import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { countOf, type ReportedTest, reportedTest, reportOf } from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import { firstIn, readSmallFile } from "./shared/files.js";
import { withWords } from "./shared/words.js";

export const FEATURES = /^(--all-features|--no-default-features|(--features|-F)[= ]\w.*|--exclude[= ]\S+)$/;
const STATUS = { ok: "passed", FAILED: "failed", ignored: "skipped" } as const;

/** A binary names only its root file, from its own crate. The test may be in a module beneath that. */
function fileOf(
  name: string,
  { group, file }: Pick<ReportedTest, "group" | "file">,
  folder?: string,
): string | null {
  if (!file) return null;
  const modules = file.startsWith("src/") ? name.split("::").slice(0, -1) : [];
  const inner = modules
    .map((_, cut) => `${posix.dirname(file)}/${modules.slice(0, modules.length - cut).join("/")}`)
    .flatMap((path) => [`${path}.rs`, `${path}/mod.rs`]);
  const crate = group.replaceAll("_", "-");
  const tops = [`crates/${crate}/`, `${crate}/`, `${group}/`, ""];
  return firstIn(
    folder,
    tops.flatMap((top) => [...inner, file].map((path) => top + path)),
  );
}

/** The name of the package that a file belongs to. */
function crateOf(path: string, folder: string): string {
  const manifest = readSmallFile(join(folder, posix.dirname(path), "Cargo.toml"));
  if (manifest === null) return path.includes("/") ? crateOf(posix.dirname(path), folder) : "";
  return /^\[package\][^[]*?^name *= *["']([\w-]+)/m.exec(manifest)?.[1] ?? "";
}

export const cargo: Runner = {
  name: "cargo",
  command: /^cargo (\+\S+ )?test( |$)/,
  sources: /\.rs$/,
  manifest: /^Cargo\.toml$/,
  detect: async ({ read }) => ({
    test: `cargo test${/^\[workspace\b/m.test(await read("Cargo.toml")) ? " --workspace" : ""} --no-fail-fast`,
  }),
  adopts: { words: FEATURES },
  prepare: () => ({ env: { RUST_BACKTRACE: "0" } }),
  inCopy: (cache) => ({ CARGO_TARGET_DIR: `${cache}/cargo` }),
  keepGoing: (call) =>
    call.includes("--no-fail-fast") ? call : call.replace(" test", " test --no-fail-fast"),
  tests: {
    isFile: (path) => path.endsWith(".rs"),
    declaration: /^[ \t]*#\[(\w+::)?test\b/gm,
    unitOf: crateOf,
  },
  select(call, files, { tests, folder }) {
    if (call.includes(" -- ")) return null;
    const crates = files.map((file) => crateOf(file, folder));
    const isWorkspace =
      call.includes(" --workspace") && !/--(exclude|features)/.test(call) && crates.every(Boolean);
    const head = isWorkspace
      ? withWords(
          call.replace(" --workspace", ""),
          crates.map((name) => `--package=${name}`),
        )
      : call;
    const names = tests.map(({ name }) => name);
    if (names.length > 0 && names.every((name) => /^[\w:]+$/.test(name)))
      return withWords(`${head} --`, names);
    return isWorkspace ? head : null;
  },
  signature: /^running \d+ tests?$|^test result: (ok|FAILED)\. /m,
  // stderr must be mixed in, since that is where it names each binary.
  readOutput(lines, folder) {
    const tests = new Map<string, ReportedTest>();
    let place: Pick<ReportedTest, "group" | "file"> = { group: "", file: null };
    let explained: ReportedTest | undefined;
    const record = (written: string, status: ReportedTest["status"]): ReportedTest => {
      const key = `${place.group} ${place.file} ${written}`;
      // A doc test's name holds its line, which any edit above it moves.
      const name = written.replace(/ \(line \d+\)/, "");
      const test =
        tests.get(key) ?? reportedTest(name, status, { ...place, file: fileOf(name, place, folder) });
      tests.set(key, test);
      return test;
    };
    for (const line of lines) {
      const binary = /^ +Running (?:unittests )?(\S+) \(.*\/([^/]+)-[0-9a-f]+\)$|^ +Doc-tests (\S+)/.exec(
        line,
      );
      const [, name, result] =
        /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/.exec(line) ?? [];
      const failure = /^---- (.+) stdout ----$/.exec(line)?.[1];
      if (binary) place = { group: binary[2] ?? binary[3] ?? "", file: binary[1] ?? null };
      else if (name) record(name, STATUS[result as keyof typeof STATUS]);
      else if (failure) explained = record(failure, "failed");
      else if (/^(failures:|successes:|test result: )/.test(line)) explained = undefined;
      else if (explained && line && explained.message.length < 4000 && !line.startsWith("note: run with"))
        explained.message += `${line}\n`;
    }
    const totals = lines.filter((line) => line.startsWith("test result: "));
    const started = lines.filter((line) => /^running \d+ tests?$/.test(line)).length;
    const count = (word: string): number => countOf(totals, word);
    return reportOf(
      [...tests.values()],
      { passed: count("passed"), failed: count("failed"), skipped: count("ignored") },
      started > totals.length ? "a test binary stopped before its end" : null,
    );
  },
  // Beside each thing that it builds, rustc lists the sources that went into it.
  async notLoaded({ watched, folder }, output) {
    const deps = /^ +Running .*\((.*\/deps)\/[^/]+\)$/m.exec(output)?.[1];
    if (!deps || !existsSync(resolve(folder, deps))) return null;
    const lists = readdirSync(resolve(folder, deps))
      .filter((name) => name.endsWith(".d"))
      .map((name) => resolve(folder, deps, name));
    return watched.filter((path) => {
      const editedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      const [, inCrate] = /.*\/(src\/.*)$/.exec(path) ?? [];
      return (
        inCrate &&
        !lists.some((list) => statSync(list).mtimeMs >= editedAt && readSmallFile(list)?.includes(inCrate))
      );
    });
  },
  compileAll: "cargo check --workspace --all-features",
  noise: /^\s*(Compiling|Checking|Download\w+) /,
};
