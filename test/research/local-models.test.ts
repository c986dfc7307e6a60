import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { ENGLISH, ROLES } from "../../src/platform/models/local/catalog.js";
import { localModels, modelFolder } from "../../src/platform/models/local/installed.js";
import { megabytesToPull, pullModels } from "../../src/platform/models/local/pull.js";
import { RUNTIME } from "../../src/platform/models/local/runtime.js";
import { hubSource } from "../../src/platform/models/local/source.js";
import { research, scoreClaim, searchKb } from "../../src/research/index.js";
import { needs } from "../support/needs.js";
import { credence, tempFolder } from "../support/project.js";
import { GERMAN, library, MODELS, MULTILINGUAL_MODELS, NOTES } from "./support.js";

it("finds and judges by meaning with the default models", async (test) => {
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

it("marks the answer among sentences on its subject, and abstains where there is none", async (test) => {
  needs(test, join(MODELS, "models.json"));
  const text =
    "Dynamo is a store that engineers built for the shopping cart. Copies matter to Dynamo. We replicate each item on three nodes.";
  const { context } = await library({ "a.md": `# Dynamo\n\n${text}` }, { local: await localModels(MODELS) });
  const instruction = "On how many nodes does Dynamo replicate an item? How many engineers built Dynamo?";
  expect((await research(context, { instruction })).answers).toMatchObject([
    { status: "answered", phrase: expect.stringContaining("three") },
    { status: "unanswered" },
  ]);
});

it("judges an English claim by a German source with the multilingual models", async (test) => {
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
  const folders = ROLES.flatMap((role) => [`--${role}`, modelFolder(MODELS, ENGLISH[role])]);
  expect((await credence(["models", "pull", ...folders, "--json"], { env })).json()).toMatchObject({
    level: 2,
  });
  await credence(["kb", "add", join(NOTES, "cool-roofs.md")], { env });
  expect(
    (await credence(["kb", "search", "grime", "on", "rooftops", "--json"], { env })).json(),
  ).toMatchObject({ level: 2, hits: [{ title: "Cool roofs" }] });
  expect((await credence(["models", "remove", "--json"], { env })).json()).toMatchObject({ level: 1 });
});

it("ranks and reads as the publishers' model cards say, and abstains", async (test) => {
  needs(test, join(MODELS, "models.json"));
  const { reranker, reader } = (await localModels(MODELS)) ?? {};
  const people = "How many people live in Berlin?";
  const text =
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.";
  expect(await reranker?.score(people, text)).toBeCloseTo(8.6, 0);
  expect(await reranker?.score(people, "Berlin is well known for its museums.")).toBeCloseTo(-4.3, 0);
  const [span] = (await reader?.read(people, text)) ?? [];
  expect(text.slice(span?.start, span?.end)).toBe("3,520,031");
  expect(span?.margin).toBeGreaterThan(0);
  expect((await reader?.read("Who founded Paris?", text))?.[0]?.margin).toBeLessThan(0);
});

it("completes the first release's models, and keeps the user's choice of them", async (test) => {
  needs(test, join(MODELS, "models.json"));
  const root = tempFolder("models");
  const first = { embedder: "my/embedder", entailment: ENGLISH.entailment, multilingual: false };
  writeFileSync(join(root, "models.json"), JSON.stringify(first));
  symlinkSync(modelFolder(MODELS, ENGLISH.embedder), modelFolder(root, first.embedder));
  const link = (name: string) => symlinkSync(modelFolder(MODELS, name), modelFolder(root, name));
  link(first.entailment);
  expect(await localModels(root)).toMatchObject({ embedder: { name: "my/embedder" }, reader: undefined });
  expect(await megabytesToPull(root)).toBe(1025);
  for (const name of [ENGLISH.reranker, ENGLISH.selector, ENGLISH.reader, RUNTIME.replace("@", "-")])
    link(name);
  expect(await pullModels({ cwd: root, root })).toEqual({ ...ENGLISH, embedder: "my/embedder" });
});

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function useHub(listener: RequestListener) {
  vi.stubEnv("HF_ENDPOINT", await serve(listener));
  onTestFinished(() => void vi.unstubAllEnvs());
}

const sha256 = (text: string) => `"${createHash("sha256").update(text).digest("hex")}"`;

it.for([
  ["is missing", 404, {}, /has no config.json/],
  ["cannot be served", 503, {}, /answered 503/],
  ["arrives damaged", 200, { etag: sha256("other") }, /config.json .*damaged/],
  ["has another hash in git", 200, { etag: `W/"${"0".repeat(40)}"` }, /config.json .*damaged/],
  ["has no hash", 200, {}, /no hash/],
  ["is swapped by a mirror, with a hash to match", 200, { etag: sha256("{}") }, /quantized.onnx .*damaged/],
] as const)("leaves nothing behind when a model %s", async ([, status, headers, message]) => {
  await useHub((_request, response) => response.writeHead(status, headers).end("{}"));
  const root = tempFolder("models");
  await expect(pullModels({ cwd: root, root })).rejects.toThrow(message);
  expect(readdirSync(root)).toEqual([]);
});

it("checks a redirected file by the hub's hash, keeps to one commit, and keeps the token from the storage", async () => {
  const [asked, tokens]: [unknown[], unknown[]] = [[], []];
  const storage = await serve((request, response) => {
    tokens.push(request.headers.authorization);
    response.writeHead(200, { etag: sha256("damaged") }).end(request.url === "/a" ? "whole" : "damaged");
  });
  const commit = "c".repeat(40);
  await useHub(({ url = "" }, response) => {
    asked.push(url);
    const location = `${storage}/${url.at(-1)}`;
    response.writeHead(302, { location, "x-linked-etag": sha256("whole"), "x-repo-commit": commit }).end();
  });
  vi.stubEnv("HF_TOKEN", "secret");
  const fetchFile = hubSource("some/model", () => {});
  const target = join(tempFolder("model"), "file");
  expect(await fetchFile("a", target)).toBe(true);
  await expect(fetchFile("b", target)).rejects.toThrow(/damaged/);
  expect(asked.at(-1)).toBe(`/some/model/resolve/${commit}/b`);
  expect(tokens).toEqual([undefined, undefined]);
});
