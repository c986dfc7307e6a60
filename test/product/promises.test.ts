// Holds the product to what api/ records of its releases. Adding passes; taking away fails.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { writeTypes } from "../../scripts/types.mjs";
import { runProcess } from "../../src/platform/process.js";
import { openApiDocument } from "../../src/server/openapi.js";
import { ENDPOINTS } from "../../src/server/routes/index.js";
import { needs } from "../support/needs.js";
import { POSTGRES, startPostgres } from "../support/postgres.js";
import { credence, ROOT, tempFolder, writeFiles } from "../support/project.js";
import { apiBreaks, commandFacts, jsonFacts, lost } from "./facts.js";
import { readWholeStore, tour } from "./tour.js";

const promised = (name) => readFileSync(join(ROOT, "api", name), "utf8");
const lines = (name) => promised(name).trimEnd().split("\n");

it("keeps every command and flag", async () => {
  expect(lost(lines("commands.txt"), await commandFacts())).toEqual([]);
});

it("keeps every field of the CLI's JSON", async () => {
  expect(lost(lines("cli-json.txt"), jsonFacts((await tour()).outputs))).toEqual([]);
});

it("keeps every route and field of the API, and would notice a loss or a new demand", () => {
  const before = JSON.parse(promised("openapi.json"));
  expect(apiBreaks(before, openApiDocument(ENDPOINTS))).toEqual([]);

  const broken = structuredClone(before);
  delete broken.paths["/api/health"];
  broken.paths["/api/inbox"].get.parameters.push({ name: "new", required: true });
  expect(apiBreaks(before, broken)).toEqual(
    expect.arrayContaining(["GET /api/health", "GET /api/inbox always has new"]),
  );
});

it("keeps the library's types, and would notice a changed signature", async () => {
  const folder = tempFolder();
  writeTypes(folder, { now: "index" });
  const before = promised("library.d.ts");
  const types = [...before.matchAll(/^export declare (?:interface|type) (\w+)/gm)].map((match) => match[1]);
  const check = (now) => `import type { ${types.join(", ")} } from "./${now}.js";
    declare const now: typeof import("./${now}.js");
    export const kept: typeof import("./before.js") = now;`;
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "preserve",
    lib: ["es2023", "dom"],
    types: [],
  };
  writeFiles(folder, {
    "before.d.ts": before,
    "changed.d.ts": before.replace("function checkTask(task: string", "function checkTask(task: number"),
    "kept.ts": check("now"),
    "broken.ts": check("changed"),
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  const { stdout } = await runProcess([join(ROOT, "node_modules/.bin/tsc"), "-p", "."], {
    cwd: folder,
    timeoutMs: 120_000,
  });
  expect(stdout.match(/^[\w.]+(?=\(\d+,\d+\): error)/gm), stdout).toEqual(["broken.ts"]);
  expect(stdout).toContain("checkTask");
});

describe.each(readdirSync(join(ROOT, "api")).flatMap((name) => name.match(/^store-\d+(?=\.db\.gz$)/) ?? []))(
  "%s",
  (name) => {
    const { rows, read } = JSON.parse(promised(`${name}.json`));
    const restore = () => {
      const CREDENCE_HOME = tempFolder("old");
      writeFiles(CREDENCE_HOME, {
        "credence.db": gunzipSync(readFileSync(join(ROOT, "api", `${name}.db.gz`))),
      });
      return { CREDENCE_HOME };
    };
    const search = async (env) =>
      (await credence(["kb", "search", "street trees", "--json"], { env })).json().hits[0].doc;

    it("opens, and reads back whole", async () => {
      const env = restore();
      expect(await readWholeStore(env)).toMatchObject(read);
      expect(await search(env)).toMatch(/street-trees/);
    });

    it("moves to PostgreSQL whole, takes new records there, and comes back as a backup", async (context) => {
      needs(context, POSTGRES);
      const server = await startPostgres();
      context.onTestFinished(server.stop);
      const env = { ...restore(), CREDENCE_DATABASE_URL: await server.createDatabase() };
      const copy = async (...args) => (await credence(["db", "copy", ...args, "--json"], { env })).json();
      expect((await copy()).rows).toMatchObject(rows);
      expect(await readWholeStore(env)).toMatchObject(read);
      expect(await search(env)).toMatch(/street-trees/);
      expect((await copy()).error.code).toBe("store-not-empty");

      await credence(["assess", "-"], { env, input: "It might work." });
      const backup = { CREDENCE_HOME: tempFolder("backup") };
      expect((await copy(join(backup.CREDENCE_HOME, "credence.db"))).rows).toMatchObject({
        journal: rows.journal + 1,
        kb_documents: rows.kb_documents,
      });
      expect(await search(backup)).toMatch(/street-trees/);
    });
  },
);
