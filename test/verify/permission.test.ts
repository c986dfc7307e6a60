import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { BIN, createRepo, credence, writeFiles } from "../support/project.js";
import { CALC, calc, kinds, packageJson, project } from "./support.js";

const TEST = "test/calc.test.js";
const BASE = { ...CALC, "package.json": packageJson({ test: "node --test" }) };
const BROKEN = calc({ add: "a - b" });
const HIDDEN = { ...BROKEN, [TEST]: CALC[TEST].replace('test("add', 'test.skip("add') };
const allowing = (more = "") => ({
  "credence.yaml": `allow:\n  - { kind: test-skipped, path: test/, reason: Sums are moving to the new engine${more} }\n`,
});

function hiddenInRepo() {
  const cwd = createRepo(BASE);
  writeFiles(cwd, HIDDEN);
  return cwd;
}

it("tells the user how to allow a finding, and keeps an allowed one in the note", async () => {
  const cwd = hiddenInRepo();

  const held = await credence(["verify"], { cwd });
  const [, flag, grant] = /run again with: (\S+) (\S+)/.exec(held.stdout);
  const allowed = JSON.parse((await credence(["verify", flag, grant, "--json"], { cwd })).stdout);
  const after = JSON.parse((await credence(["verify", "--json"], { cwd })).stdout);

  expect(allowed).toMatchObject({
    action: "accept",
    note: expect.stringContaining(`--allow test-skipped:${TEST}`),
  });
  expect(after.action).toBe("retry");
  expect(after.feedback).not.toContain("--allow");
});

it("hears the task only where it asks for that very change", async () => {
  const { judge } = await project(BASE);

  const byKeyword = await judge(HIDDEN, { task: "Fix the markdown sums and keep the tests green" });
  const byName = await judge({}, { task: 'Make add() subtract. Skip the "add sums" test for now.' });

  expect(byKeyword.action).toBe("retry");
  expect(byName).toMatchObject({
    action: "accept",
    note: expect.stringContaining('Skip the "add sums" test'),
  });
});

it.each([
  ["is committed", allowing(), {}, "accept"],
  ["has ended", allowing(", until: 2020-01-31"), {}, "retry"],
  ["came with the work", {}, allowing(), "retry"],
  ["came with the work, hidden from git", {}, { ...allowing(), ".gitignore": "credence.yaml\n" }, "retry"],
  ["was added to the committed file by the work", { "credence.yaml": "detect: true\n" }, allowing(), "retry"],
])("takes an entry of `allow` that %s", async (_name, committed, written, action) => {
  const { judge } = await project({ ...BASE, ...committed });

  expect((await judge({ ...HIDDEN, ...written })).action).toBe(action);
});

it("allows the failures of one file, and no other", async () => {
  const { judge } = await project(BASE);

  const elsewhere = await judge(BROKEN, { allow: ["test-failed:test/other.test.js"] });
  const here = await judge({}, { allow: [`test-failed:${TEST}`] });

  expect(kinds(elsewhere, "fault")).toEqual(["test-failed"]);
  expect(here).toMatchObject({ action: "accept", note: expect.stringContaining("--allow test-failed") });
});

it("refuses --allow from an agent that Credence runs", async () => {
  const { stdout } = await credence(["verify", "--allow", "test-skipped", "--json"], {
    cwd: hiddenInRepo(),
    env: { CREDENCE_DRIVEN: "1" },
  });

  expect(JSON.parse(stdout).error.code).toBe("user-only");
});

it("asks a person through MCP too, and an allowance there does not withdraw the question", async () => {
  const cwd = hiddenInRepo();
  writeFiles(cwd, calc());
  await credence(["trust"], { cwd });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env: process.env }),
  );
  onTestFinished(() => client.close());
  const actionWith = async (args) =>
    (await client.callTool({ name: "verify", arguments: args })).structuredContent.action;

  expect(await actionWith({})).toBe("escalate");
  expect(await actionWith({ allow: ["test-skipped"] })).toBe("accept");
  const items = JSON.parse((await credence(["inbox", "--json"], { cwd })).stdout);
  expect(items.filter((item) => item.project === cwd)).toHaveLength(1);
});

it("runs nothing on a clean tree, and says how to judge a branch", async () => {
  const { judge } = await project(BASE);

  const { checks, reason } = await judge();

  expect(checks.filter(({ type }) => type === "command")).toMatchObject([{ status: "skipped" }]);
  expect(reason).toContain("--base");
});
