import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { isRunning } from "../../src/workflow/store/lease.js";
import { MANY_TESTS } from "../support/many-tests.js";
import { tempFolder } from "../support/project.js";
import { ALSO_RIGHT, gated, TEST } from "./calculator.js";

const WAIT = { timeout: 150_000, interval: 200 };

function finished({ env }) {
  const folder = join(env.CREDENCE_HOME, "conversations");
  const isDone = (name) =>
    name.endsWith(".json") && readFileSync(join(folder, name), "utf8").includes('"state":"done"');
  return vi.waitUntil(() => readdirSync(folder).some(isDone), WAIT);
}

it("gives a verdict on the nearest tests, and reports a far failure at the next prompt", async () => {
  // Nothing shows that this test reaches add.js, and its file seems to hold thousands more.
  const far = `${TEST.split("\n", 2).join("\n")}
test("far", async () => assert.equal(Object.values(await import("./a" + "dd.js"))[0](7, 7), 14));
${MANY_TESTS}\n`;
  const gate = await gated({ "far.test.js": far });
  await gate.prompt("Rework add()");
  gate.write({ "add.js": "export const add = (a, b) => (a === b ? 0 : a + b);\n" });
  expect((await gate.stop("Done.")).systemMessage).toMatch(/accepted.*Ran 1 of.*background/);

  await finished(gate);
  const next = await gate.prompt("continue");

  expect(next.systemMessage).toMatch(/not verified.*far/);
  expect(next.hookSpecificOutput.additionalContext).toContain("far.test.js");
  expect((await gate.stop("Done.")).reason).toContain("far");
});

it("stops a background run at a prompt, starts it again when the agent is idle, and closes the work that it passes", async () => {
  const [pid, go] = ["pid", "go"].map((name) => join(tempFolder(), name));
  const run = `echo $$ > ${pid}; until [ -e ${go} ]; do sleep 0.2; done`;
  const gate = await gated({
    "credence.yaml": `verify: [{ type: command, kind: test, run: '${run}' }]\nhook: { budgetMs: 500 }\n`,
  });
  await gate.prompt("Rework add()");
  gate.write({ "add.js": ALSO_RIGHT });
  expect((await gate.stop("Done.")).systemMessage).toMatch(/not verified.*background/);
  const waiting = () => existsSync(pid) && isRunning(Number(readFileSync(pid, "utf8")) || process.pid);
  await vi.waitUntil(waiting, WAIT);

  expect(await gate.prompt("What does add() do?")).toEqual({});
  await vi.waitUntil(() => !waiting(), WAIT);
  writeFileSync(go, "");
  expect(await gate.stop("It adds.")).toEqual({});
  await finished(gate);

  expect((await gate.prompt("Thanks")).systemMessage).toContain("passed");
  expect((await gate.cli(["gate", "--json"])).json().open).toEqual([]);
});
