import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join, posix } from "node:path";
import { type ReportedTest, reportedTest, reportOf } from "../evidence/reports/report.js";
import { digest } from "../platform/digest.js";
import { shellQuote } from "../platform/process.js";
import { createCaseReader } from "./googletest.js";
import type { Launch, Runner } from "./runner.js";
import { entriesOf, filesUnder, originOf, readSmallFile } from "./shared/files.js";

const SOURCES = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx)$/;
/** Credence builds elsewhere. The name is for whoever runs the line by hand. */
const BUILD = "build/credence";
const RESULT = /^ *\d+\/\d+ +Test +#(\d+): (.+?) \.{2,}[ *]*([A-Z][A-Za-z ()]*[a-z)](?:: [A-Za-z]+)?)/m;
const TOTALS = /^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$/m;
const VENDORED = /(^|\/)(third[-_]?party|3rd\w*|vendor|extern(al)?|deps|g(oogle)?test[^/]*|examples?)\//i;
const ADDS_TESTS =
  /^(enable_testing|add_test|\w+_discover_tests)\(|^(add_subdirectory|add_executable)\(\s*[^\s)]*(?<!google|g|doc|la)test|^include\(\s*CTest/i;

/** Many projects build a test program and tell CTest nothing of it, or build it only on request. */
const PROBE = `if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND NOT COMMAND credence_scan)
  function(credence_scan folder)
    get_property(tests DIRECTORY "\${folder}" PROPERTY TESTS)
    get_property(found_later DIRECTORY "\${folder}" PROPERTY TEST_INCLUDE_FILES)
    get_property(targets DIRECTORY "\${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    get_property(inner DIRECTORY "\${folder}" PROPERTY SUBDIRECTORIES)
    if(tests OR found_later)
      set_property(GLOBAL PROPERTY CREDENCE_HAS_TESTS ON)
    endif()
    foreach(target IN LISTS targets)
      get_target_property(type \${target} TYPE)
      if(type STREQUAL "EXECUTABLE" AND (target MATCHES "[Tt]est|TEST" OR target IN_LIST tests))
        set_target_properties(\${target} PROPERTIES EXCLUDE_FROM_ALL OFF)
        set_property(GLOBAL APPEND PROPERTY CREDENCE_PROGRAMS \${target})
      endif()
    endforeach()
    foreach(each IN LISTS inner)
      file(RELATIVE_PATH path "\${CMAKE_SOURCE_DIR}" "\${each}")
      if(NOT path MATCHES "^[.][.]|[Tt]hird|3rd|vendor|extern|deps|g(oogle)?test")
        credence_scan("\${each}")
      endif()
    endforeach()
  endfunction()
  function(credence_finish)
    credence_scan("\${CMAKE_SOURCE_DIR}")
    get_property(has_tests GLOBAL PROPERTY CREDENCE_HAS_TESTS)
    get_property(programs GLOBAL PROPERTY CREDENCE_PROGRAMS)
    # A target of that name forbids enable_testing().
    if(TARGET test)
      list(TRANSFORM programs REPLACE ".+" "add_test(\\\\0 [[$<TARGET_FILE:\\\\0>]])")
      list(JOIN programs "\\n" text)
      file(GENERATE OUTPUT "\${CMAKE_BINARY_DIR}/CTestTestfile.cmake" CONTENT "\${text}\\n")
      return()
    endif()
    cmake_language(DEFER CALL enable_testing)
    if(NOT has_tests)
      foreach(program IN LISTS programs)
        add_test(NAME \${program} COMMAND \${program})
      endforeach()
    endif()
  endfunction()
  cmake_language(DEFER CALL credence_finish)
endif()
`;

/** For each command that brings in tests, the options that the `if`s around it ask for. */
function guardsIn(text: string, project: string): { command: string; options: string[] }[] {
  const open: string[] = [];
  const commands = text
    .replace(/#.*/g, "")
    .matchAll(/^[ \t]*(\w+)[ \t]*(\([^\n)]{0,300}(?:\n[^)]{0,300})?.{0,300})/gm);
  return [...commands].flatMap(([, name = "", rest = ""]) => {
    const word = name.toLowerCase();
    if (/^(else|elseif|endif)$/.test(word)) open.pop();
    if (/^(if|else|elseif)$/.test(word)) open.push(word === "else" ? "" : rest);
    const leaves = word === "return";
    if (!leaves && !ADDS_TESTS.test(name + rest)) return [];
    const names = open.join(" ").replace(/\$\{(CMAKE_)?PROJECT_NAME\}(?=_)/g, project);
    const options = [
      ...names.matchAll(/(?<![\w/"}])(NOT +)?(?:\$\{)?([\w-]{0,60}test[\w-]{0,60})(?![\w/])/gi),
    ]
      .filter(([, , option = ""]) => !/FOUND$|^g(oogle)?test$/i.test(option))
      .map(([, not, option]) => `-D${option}=${Boolean(not) === leaves ? "ON" : "OFF"}`);
    return leaves && options.length === 0 ? [] : { command: word, options };
  });
}

/** The toolchain, packages and options of the user's own build folder, which is never written to. */
function settingsOf(origin: string): string[] {
  const folders = ["", "build", "out/build"].flatMap((top) => filesIn(join(origin, top)));
  const own = folders.find((folder) =>
    readSmallFile(join(folder, "CMakeCache.txt"))?.includes(`CMAKE_HOME_DIRECTORY:INTERNAL=${origin}\n`),
  );
  if (!own) return [];
  const kept =
    /^(?:CMAKE_(?:TOOLCHAIN_FILE|PREFIX_PATH|C(?:XX)?_(?:COMPILER|FLAGS|STANDARD)):\w+|(?!CMAKE_|FETCHCONTENT_)[\w-]+(?::BOOL|:UNINITIALIZED|_(?:DIR|ROOT):PATH))=(?!.*NOTFOUND$).+$/gm;
  const fetched = filesIn(join(own, "_deps"))
    .filter((path) => path.endsWith("-src"))
    .map((path) => `FETCHCONTENT_SOURCE_DIR_${basename(path, "-src").toUpperCase()}=${path}`);
  return [...(readSmallFile(join(own, "CMakeCache.txt"))?.match(kept) ?? []), ...fetched];
}

function filesIn(folder: string): string[] {
  return entriesOf(folder).map(({ name }) => join(folder, name));
}

/** The detected line, made to build outside the project. */
function outOfTree(launch: Launch): string {
  const { folder, cache } = launch;
  const top = join(cache, "cmake", digest(originOf(launch)).slice(0, 16));
  const build = join(top, "build");
  const settings = settingsOf(originOf(launch));
  // CMake refuses a folder that was made for other sources, and remembers options that are gone.
  const stamp = JSON.stringify([folder, top, launch.line, settings]);
  if (readSmallFile(join(top, "stamp")) !== stamp) rmSync(top, { recursive: true, force: true });
  mkdirSync(build, { recursive: true });
  writeFileSync(join(top, "stamp"), stamp);
  writeFileSync(join(top, "probe.cmake"), `cmake_policy(SET CMP0057 NEW)\n${PROBE}`);
  // Tests often reach their data as `../tests/data`.
  const present = readdirSync(top);
  for (const name of readdirSync(folder).filter((each) => !present.includes(each) && each !== ".git"))
    symlinkSync(join(folder, name), join(top, name));
  // A release build would switch off `assert`. Symbols for a debugger only cost time.
  const options = [
    ...settings,
    "CMAKE_BUILD_TYPE=Debug",
    "CMAKE_C_FLAGS_DEBUG=",
    "CMAKE_CXX_FLAGS_DEBUG=",
    `CMAKE_PROJECT_INCLUDE=${join(top, "probe.cmake")}`,
  ];
  return launch.line
    .replaceAll(BUILD, () => shellQuote(build))
    .replace(
      "cmake",
      () =>
        `cmake -S . -Wno-dev --log-level=NOTICE ${options.map((each) => shellQuote(`-D${each}`)).join(" ")}`,
    );
}

/** The source of a test program, where one file is plainly the whole of it. */
export function sourceOf(program: string, files: readonly string[], folder = ""): string | null {
  const plain = (path: string): string => posix.parse(path).name.replaceAll("-", "_");
  const [file, another] = files.filter((path) => !/\.h\w*$/.test(path) && plain(path) === plain(program));
  const text = (file && !another && readSmallFile(join(folder, file))) || "";
  return file && /\bmain ?\(/.test(text) && !/gtest|catch2|doctest/i.test(text) ? file : null;
}

export const ctest: Runner = {
  name: "ctest",
  command: /^ctest( |$)/,
  sources: SOURCES,
  manifest: /^CMakeLists\.txt$/,
  async detect({ files, read }) {
    const lists = files.filter((path) => /(^|\/)CMakeLists\.txt$/.test(path) && !VENDORED.test(path));
    const texts = await Promise.all(
      lists
        .sort((a, b) => a.length - b.length)
        .slice(0, 100)
        .map((path) => read(path)),
    );
    const project = /^\s*project\s*\(\s*"?([\w-]+)/im.exec(texts[0] ?? "")?.[1] ?? "";
    const guards = texts.flatMap((text) => guardsIn(text, project));
    if (guards.length === 0) return null;
    // Options further in ask for more tests, such as slow ones or those under Valgrind.
    const first = (kind: RegExp): string[] => guards.find(({ command }) => kind.test(command))?.options ?? [];
    const outer = [...first(/enable|include/), ...first(/subdirectory/)];
    const options = outer.length > 0 ? outer : first(/return|executable|_test(s|$)/);
    const configure = ["cmake -B", BUILD, ...new Set(options)].join(" ");
    return { test: `${configure} && cmake --build ${BUILD} && ctest --test-dir ${BUILD}` };
  },
  prepare(launch) {
    const line = launch.line.startsWith(`cmake -B ${BUILD} `) ? outOfTree(launch) : launch.line;
    // Only then does it show the cases inside a program that passes.
    const verbose = line.replace(/(?<=^|&& |; )ctest(?= |$)/g, "ctest -V");
    return {
      line: verbose,
      env: {
        ...(verbose === line && { CTEST_OUTPUT_ON_FAILURE: "1" }),
        CMAKE_BUILD_PARALLEL_LEVEL: launch.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism()),
      },
    };
  },
  keepGoing: (call) => call.replace(" --stop-on-failure", ""),
  signature: new RegExp(`${RESULT.source}|${TOTALS.source}`, "m"),
  readOutput(lines, folder) {
    const files = filesUnder(folder, SOURCES);
    const readCases = createCaseReader(folder);
    const printed = new Map<string, string[]>();
    const tests: ReportedTest[] = [];
    let explained: ReportedTest | undefined;
    for (const line of lines) {
      const [, owner = "", said] = /^(\d+): (.*)/.exec(line) ?? [];
      const [, number = "", name, result = ""] = RESULT.exec(line) ?? [];
      if (said !== undefined && !printed.get(owner)?.push(said)) printed.set(owner, [said]);
      if (name || /^ +Start +\d+: |^test \d+$/.test(line) || TOTALS.test(line)) explained = undefined;
      else if (explained && explained.message.length < 4000) explained.message += `\n${line}`;
      if (!name) continue;
      const all = printed.get(number) ?? [];
      const own = all.slice(all.findIndex((each) => each.startsWith("Test timeout computed")) + 1);
      const status = result.startsWith("Passed")
        ? "passed"
        : /Skipped|Disabled/.test(result)
          ? "skipped"
          : "failed";
      const cases = readCases(own);
      for (const each of cases) tests.push(each);
      printed.delete(number);
      if (cases.some((each) => status !== "failed" || each.status === "failed")) continue;
      const program = /^Test command: (.+?)(?: "|$)/.exec(all[0] ?? "")?.[1] ?? name;
      const message = status === "failed" ? explain(own, result) : "";
      tests.push(reportedTest(name, status, { file: sourceOf(program, files, folder), message }));
      if (status === "failed" && all.length === 0) explained = tests.at(-1);
    }
    const [, failed = 0, total] = lines.map((line) => TOTALS.exec(line)).findLast(Boolean) ?? [];
    const counts =
      tests.length > 0 && lines.some((line) => /^ *1\/\d+ +Test/.test(line))
        ? {}
        : { failed: +failed, passed: Number(total ?? 0) - +failed };
    return reportOf(tests, counts, total ? null : "CTest did not print its totals");
  },
  noise: /^\[ *\d+%\] |^g?make(\[\d+\])?: |^-- /,
};

/** What a failing program printed, from its first complaint on. */
function explain(lines: readonly string[], result: string): string {
  const first = lines.findIndex(
    (line) => /\b(fail(ed|ure)?|error|assertion)\b/i.test(line) && !/\bpass/i.test(line),
  );
  return [...(first === -1 ? lines.slice(-20) : lines.slice(first, first + 40)), `(${result})`]
    .join("\n")
    .trim();
}
