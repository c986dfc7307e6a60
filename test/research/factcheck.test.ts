import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { credence, tempFolder, writeFiles } from "../support/project.js";
import { COOLING, NOTES } from "./support.js";

it("lists the sentences that need a look, writes the page, and says so in its exit code", async () => {
  const options = { cwd: tempFolder(), env: { CREDENCE_HOME: tempFolder("home") } };
  const run = (...args: string[]) => credence(args, options);
  writeFiles(options.cwd, { "good.md": COOLING, "bad.md": `${COOLING}\n\nPenguins hibernate in caves.` });
  expect(await run("factcheck", "good.md")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("kb add"),
  });
  await run("kb", "add", NOTES);
  const good = await run("factcheck", "good.md", "--json");
  expect([good.code, good.json().claims]).toMatchObject([
    0,
    [{ line: 1, text: COOLING, stance: "supported" }],
  ]);
  expect(await run("factcheck", "bad.md", "--html", "out.html")).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^bad\.md:3 Unsupported\n {2}Penguins[\s\S]*1 needs a look/),
  });
  expect(readFileSync(join(options.cwd, "out.html"), "utf8")).toContain("Penguins hibernate");
  expect((await run("factcheck", "bad.md", "--html", "bad.md")).code).toBe(2);
});
