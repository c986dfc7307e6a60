import { spawnSync } from "node:child_process";
import { createRepo, writeFiles } from "../support/project.js";
import { CALC, calc } from "./support.js";

/** What an installed `credence` makes of broken, cheating and honest work. */
export function judgeWith(bin: string) {
  const cwd = createRepo(CALC);
  const skipped = { "test/calc.test.js": CALC["test/calc.test.js"].replace('test("add', 'test.skip("add') };
  return [calc({ add: "a - b" }), skipped, { ...CALC, ...calc({ add: "b + a" }) }].map((files) => {
    writeFiles(cwd, files);
    const { stdout, stderr } = spawnSync(bin, ["verify", "--json"], { cwd, encoding: "utf8" });
    return stdout ? JSON.parse(stdout).action : stderr;
  });
}
