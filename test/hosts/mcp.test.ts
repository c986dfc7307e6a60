import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { BIN, credence, ROOT, writeFiles } from "../support/project.js";
import { calculator, wrong } from "./calculator.js";

it("serves every tool to the official client, and runs nothing until the repository is trusted", async () => {
  const cwd = calculator({
    "credence.yaml":
      "thresholds: { proceed: 0.9 }\nverify: [{ type: command, run: 'touch ran; grep -q + add.js' }]\n",
  });
  writeFiles(cwd, { "add.js": wrong() });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, "mcp"],
      cwd,
      env: process.env as Record<string, string>,
    }),
  );
  onTestFinished(() => client.close());
  // Once it has the list, the client holds each result to its tool's output schema.
  const { tools } = await client.listTools();
  const uncalled = new Set(tools.map(({ name }) => name));
  const call = (name: string, args = {}) => {
    uncalled.delete(name);
    return client.callTool({ name, arguments: args });
  };

  expect(tools.filter(({ outputSchema }) => !outputSchema)).toEqual([]);
  expect(await call("verify")).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("not-trusted") }],
  });
  expect(existsSync(join(cwd, "ran"))).toBe(false);
  await credence(["trust"], { cwd });

  const progress: unknown[] = [];
  const verdict = await client.callTool(
    { name: "verify", arguments: { task: "Rework add()" } },
    { onprogress: (note) => progress.push(note) },
  );
  expect(verdict.structuredContent).toMatchObject({ action: "retry", score: 0 });
  expect(progress).not.toEqual([]);
  expect((await call("assess", { text: "I think it might work." })).structuredContent).toMatchObject({
    verified: false,
  });
  expect((await call("check", { task: "make it better" })).structuredContent).toMatchObject({
    action: expect.stringMatching(/clarify|halt/),
  });
  expect(
    (await call("check", { plan: ["Rename add to sum in add.js", "Make it better"] })).structuredContent,
  ).toMatchObject({ checkpoints: [2] });
  expect((await call("thresholds")).structuredContent).toEqual({ proceed: 0.9, note: 0.7, clarify: 0.5 });
  expect((await call("assess")).isError).toBe(true);

  const answer = async (name: string, args: object) => (await call(name, args)).structuredContent;
  expect(await answer("kb_add", { paths: [join(ROOT, "examples/research")] })).toMatchObject({ skipped: [] });
  expect(await answer("kb_search", { query: "street trees", limit: 1 })).toMatchObject({
    hits: [{ doc: expect.stringContaining(".md") }],
  });
  expect(await answer("claim", { text: "Penguins hibernate." })).toMatchObject({ stance: "unsupported" });
  expect(
    await answer("factcheck", { file: join(ROOT, "examples/research/green-roofs-for.md"), all: false }),
  ).toMatchObject({
    claims: expect.arrayContaining([expect.objectContaining({ verdict: "unsupported" })]),
  });
  const { claims } = (await answer("research", {
    instruction: "Do street trees cool cities?",
    map: "trees",
  })) as { claims: { id: string }[] };
  expect(await answer("map_show", { map: "trees" })).toMatchObject({ name: "trees" });
  expect(
    await answer("map_respond", { map: "trees", node: claims[0]?.id, response: "add-sources" }),
  ).toHaveProperty("changed");
  expect([...uncalled]).toEqual([]);
});
