// `credence verify` runs from a bundle of its own, in which every part that loads late must still work.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { inOrder, startModelServer } from "../support/model-server.js";
import { needs } from "../support/needs.js";
import { POSTGRES, startPostgres } from "../support/postgres.js";
import { createRepo, credence, tempFolder, writeFiles } from "../support/project.js";
import { config, statuses } from "./support.js";

it("checks a schema, asks a model and records in PostgreSQL", async (context) => {
  needs(context, POSTGRES);
  const [model, postgres] = await Promise.all([
    startModelServer(inOrder('{"verdict":"approve","reason":"fine"}')),
    startPostgres(),
  ]);
  context.onTestFinished(async () => void (await Promise.all([model.close(), postgres.stop()])));
  const agents = {
    reviewer: { model: { provider: "openai-compatible", name: "m", baseUrl: `${model.url}/v1` } },
  };
  const cwd = createRepo(
    config(
      [
        { type: "schema", file: "a.json", schema: { type: "array" } },
        { type: "agent", role: "reviewer" },
      ],
      { agents },
    ),
  );
  writeFiles(cwd, { "a.json": "[]" });
  const env = { CREDENCE_DATABASE_URL: await postgres.createDatabase() };
  const verdict = (await credence(["verify", "--json"], { cwd, env })).json();
  expect(statuses(verdict)).toEqual({ "schema (a.json)": "passed", diff: "passed", agent: "passed" });
  expect((await credence(["log", "--json"], { cwd, env })).json()).toMatchObject([{ id: verdict.id }]);
});

it("replaces a code cache that is damaged", async () => {
  const cwd = createRepo(config([{ type: "command", run: "true" }]));
  const env = { CREDENCE_HOME: tempFolder() };
  const cache = join(env.CREDENCE_HOME, "verify.cjs.cache");
  writeFiles(cwd, { "a.js": "" });
  await credence(["verify"], { cwd, env });
  const damaged = readFileSync(cache).fill(0, 200_000, 204_096);
  writeFileSync(cache, damaged);
  expect((await credence(["verify"], { cwd, env })).code).toBe(0);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});
