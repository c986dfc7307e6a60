// What a project has installed or built already is used, and never mistaken for the code under test.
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
