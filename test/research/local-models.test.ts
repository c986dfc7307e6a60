import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { localModels, modelFolder } from "../../src/platform/models/local/installed.js";
import { ENGLISH_PAIR, pullModels } from "../../src/platform/models/local/pull.js";
import { RUNTIME } from "../../src/platform/models/local/runtime.js";
import { research, scoreClaim, searchKb } from "../../src/research/index.js";
import { needs } from "../support/needs.js";
import { credence, tempFolder } from "../support/project.js";
import { GERMAN, library, MODELS, MULTILINGUAL_MODELS, NOTES } from "./support.js";

it("finds and judges by meaning with the default pair", async (test) => {
  needs(test, join(MODELS, "models.json"));
  const { context } = await library(undefined, { local: await localModels(MODELS) });
  const stance = async (text: string) => (await scoreClaim(context, { text })).stance;
  expect((await searchKb(context, { query: "rooftop gardens absorbing downpours" })).hits[0]?.title).toBe(
    "The case for green roofs",
  );
  expect(await stance("Cleaning a white roof brings back much of its SRI.")).toBe("supported");
  expect(await stance("Green roofs weigh very little.")).toBe("contradicted");
  expect(await stance("Planted roofs make the air in the street cooler.")).toBe("disputed");
  expect(await stance("Penguins cannot fly.")).toBe("unsupported");
  const result = await research(context, {
    instruction: "How do street trees cool a city? What does heat do to honeybees?",
  });
  expect(result).toMatchObject({
    level: 2,
    gaps: [{ question: "What does heat do to honeybees?", kind: "kb-limitation" }],
  });
  expect(result.claims[0]?.band).toBe("well-supported");
});

it("judges an English claim by a German source with the multilingual pair", async (test) => {
  needs(test, join(MULTILINGUAL_MODELS, "models.json"));
  const { context } = await library(
    { "bienen.md": GERMAN, "b.md": "Bread is baked daily." },
    { local: await localModels(MULTILINGUAL_MODELS) },
  );
  expect((await scoreClaim(context, { text: "Bees collect less honey in great heat." })).stance).toBe(
    "supported",
  );
  expect((await scoreClaim(context, { text: "Bees collect more honey in great heat." })).stance).toBe(
    "contradicted",
  );
  expect(
    (await research(context, { instruction: "What does heat do to honeybees?" })).claims.length,
  ).toBeGreaterThan(0);
});

it("pulls from folders through the built command, which then works at level 2", async (test) => {
  needs(test, join(MODELS, "models.json"));
  const env = { CREDENCE_HOME: tempFolder("home") };
  const runtime = RUNTIME.replace("@", "-");
  mkdirSync(join(env.CREDENCE_HOME, "models"));
  symlinkSync(join(MODELS, runtime), join(env.CREDENCE_HOME, "models", runtime));
  const folders = [
    "--embedder",
    modelFolder(MODELS, ENGLISH_PAIR.embedder),
    "--entailment",
    modelFolder(MODELS, ENGLISH_PAIR.entailment),
  ];
  expect((await credence(["models", "pull", ...folders, "--json"], { env })).json()).toMatchObject({
    level: 2,
  });
  await credence(["kb", "add", join(NOTES, "cool-roofs.md")], { env });
  expect(
    (await credence(["kb", "search", "grime", "on", "rooftops", "--json"], { env })).json(),
  ).toMatchObject({ level: 2, hits: [{ title: "Cool roofs" }] });
  expect((await credence(["models", "remove", "--json"], { env })).json()).toMatchObject({ level: 1 });
});

it.for([
  ["is missing", 404, "{}", "model-not-found"],
  ["cannot be served", 503, "{}", "download-failed"],
  ["arrives damaged", 200, "{}", "download-failed"],
] as const)("leaves nothing behind when a model %s", async ([, status, body, code]) => {
  const hub = createServer((_request, response) =>
    response.writeHead(status, { etag: `"${"0".repeat(64)}"` }).end(body),
  ).listen(0, "127.0.0.1");
  await once(hub, "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    hub.close();
  });
  const root = tempFolder("models");
  await expect(pullModels({ cwd: root, root })).rejects.toMatchObject({ code });
  expect(readdirSync(root)).toEqual([]);
});
