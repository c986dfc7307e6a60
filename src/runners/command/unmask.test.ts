import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "../../../test/support/project.js";
import { unmask } from "./unmask.js";

it.each([
  "npm test",
  "npm test 2>&1",
  "a && echo ok",
  "a | grep -q b",
  "sh -c 'a || true'",
  'echo "a; true"',
  "grep bad f && exit 1; true",
  "(a | tail -1) && b",
])("leaves `%s` alone", (command) => expect(unmask(command)).toBe(command));

it.each([
  "(echo out; exit 3) | tee log",
  "(echo out; exit 3) 2>&1 | tee -a log | tail -1",
  "(exit 3); echo out >> log",
])("shows the status of `%s` and still writes the file", (command) => {
  const cwd = tempFolder();
  expect(spawnSync("sh", ["-c", unmask(command)], { cwd }).status).toBe(3);
  expect(readFileSync(join(cwd, "log"), "utf8")).toBe("out\n");
});
