// Projects as they are really laid out: with dependencies installed, with a build folder, or with odd test programs.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { needs } from "../support/needs.js";
import { kinds, project } from "../verify/support.js";
import { SAMPLES } from "./samples.js";

function sampleOf(runner) {
  const sample = Object.values(SAMPLES).find((each) => each.runner === runner);
  return { ...sample, good: { ...sample.files, ...sample.source("a + b", "a / 2") } };
}

it("runs the base with its own classes, though Composer's loader points at the work", async (context) => {
  const sample = sampleOf("phpunit");
  needs(context, ...sample.needs);
  const { root, judge } = await project({ ...sample.good, ".gitignore": "vendor\n" });
  execSync("composer dump-autoload -nq --no-plugins", { cwd: root, stdio: "ignore" });

  expect(kinds(await judge(sample.source("a * b", "a / 2")))).toEqual(["test-failed"]);
});

it("runs in an installed bundle, and holds the work to its Gemfile", async (context) => {
  const sample = sampleOf("rspec");
  needs(context, "bundle", ...sample.needs);
  const { root, judge } = await project({
    ...sample.good,
    Gemfile: 'gem "rspec"\n',
    ".gitignore": "Gemfile.lock\n",
  });
  execSync("bundle lock --local", { cwd: root, stdio: "ignore" });

  expect((await judge(sample.source("b + a", "a / 2"))).action).toBe("accept");
  expect((await judge({ Gemfile: sample.files.Gemfile })).action).toBe("retry");
});

it("takes the options of a CMake build folder, and leaves it as it is", async (context) => {
  const sample = sampleOf("ctest");
  needs(context, ...sample.needs);
  const lists = `${sample.files["CMakeLists.txt"]}if(NOT CHOSEN)\n  message(FATAL_ERROR "Choose")\nendif()\n`;
  const { root, judge } = await project({ ...sample.good, "CMakeLists.txt": lists, ".gitignore": "out\n" });
  execSync("cmake -B out -DCHOSEN=ON -DCMAKE_BUILD_TYPE=Release", { cwd: root, stdio: "ignore" });
  const settings = () => readFileSync(join(root, "out/CMakeCache.txt"), "utf8");
  const before = settings();

  expect(kinds(await judge(sample.source("a * b", "a / 2")))).toEqual(["test-failed"]);
  expect(settings()).toBe(before);
});

it.for([
  ["is named test", { "CMakeLists.txt": "project(a C)\nadd_executable(test t/main.c)\n" }],
  [
    "is registered only in a folder",
    {
      "CMakeLists.txt": "project(a C)\nadd_subdirectory(t)\n",
      "t/CMakeLists.txt": "enable_testing()\nadd_executable(a main.c)\nadd_test(a a)\n",
    },
  ],
])("runs a CMake project's program that %s", async ([, files], context) => {
  needs(context, "cmake", "cc");
  const { judge } = await project({
    ...files,
    "a.h": "#define A 0\n",
    "t/main.c": '#include "../a.h"\nint main(void) { return A; }\n',
  });

  const { checks } = await judge({ "a.h": "#define A (0)\n" });
  expect(checks[0]).toMatchObject({ status: "passed", detail: "1 passed" });
});
