import { basename } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createRepo, credence, git, tempFolder, writeFiles } from "../support/project.js";
import { client, eventually } from "./client.js";
import { PAPERS, QUESTION } from "./demo/papers.js";
import { createShop, TASKS } from "./demo/shop.js";
import { TRANSCRIPT } from "./demo/transcript.js";
import { serve } from "./server.js";

it("starts anywhere with nothing set up, names a port that is taken, and stops cleanly with a stream open", async () => {
  const server = await serve(tempFolder());
  expect(server.line).toMatch(/^\{"url":"http:\/\/127\.0\.0\.1:\d+","token":"crd_[\w-]{43}"\}$/);
  expect((await client(server).get("/inbox")).body).toEqual([]);
  expect(await (await fetch(server.url)).text()).toContain("<title>Credence</title>");
  const second = await credence(["serve", "--port", new URL(server.url).port, "--json"]);
  expect([second.code, second.json().error.code]).toEqual([2, "port-in-use"]);
  await client(server).events();
  expect(await server.stop()).toBe(0);
});

describe("a server in a repository", () => {
  const shop = createShop();
  const cli = (...args: string[]) => credence(args, { cwd: shop.root });
  let server: Awaited<ReturnType<typeof serve>>;
  let admin: ReturnType<typeof client>;
  let bot: ReturnType<typeof client>;
  beforeAll(async () => {
    server = await serve(shop.root);
    admin = client(server);
    bot = client({
      ...server,
      token: (await cli("token", "create", "bot", "--role", "agent")).stdout.trim(),
    });
  });
  afterAll(() => server.stop());

  it("verifies its own project, learns from feedback, and saves thresholds", async () => {
    writeFiles(shop.root, { "src/tax.js": "export const RATE = 20;\n" });
    const verdict = (await bot.post("/verify", { task: "Add the tax rate", transcript: "Added it." })).body;
    expect(verdict).toMatchObject({ action: "accept", files: ["src/tax.js"], item: null });
    expect((await bot.get("/handoff")).body).toMatchObject({ decision: verdict.id, stale: false });

    await admin.post("/feedback", { id: verdict.id, label: "bad" });
    expect((await bot.get("/stats?project=storefront")).body.byAgent).toMatchObject([
      { name: "bot", misses: { count: 1 } },
    ]);
    expect((await bot.get("/policy/effect?accept=1")).body.proposed.policy.accept).toBe(1);
    expect((await bot.get("/tune")).body.status).not.toBe("proposed");

    expect((await admin.patch("/thresholds", { proceed: 0.5, note: 0.9 })).status).toBe(400);
    await admin.patch("/thresholds", { proceed: 0.9 });
    expect((await cli("thresholds", "--json")).json()).toEqual({ proceed: 0.9, note: 0.7, clarify: 0.5 });
    git(shop.root, "stash", "-u");
  });

  it("verifies another project only once it is registered, and never by another branch's checks", async () => {
    const other = createRepo({
      "credence.yaml": "verify: [{ type: command, run: exit 1 }]\n",
      "a.js": "1;\n",
    });
    git(other, "switch", "-qc", "lenient");
    writeFiles(other, { "credence.yaml": "verify: [{ type: command, name: lenient, run: exit 0 }]\n" });
    git(other, "commit", "-qam", "lenient");
    git(other, "switch", "-q", "main");
    writeFiles(other, { "a.js": "2;\n" });
    expect((await bot.post("/verify", { project: basename(other) })).status).toBe(404);

    await cli("register", "project", other);

    const { body } = await bot.post("/verify", { project: basename(other), base: "lenient" });
    expect(body.base).toBe(git(other, "rev-parse", "main"));
    expect(body.action).not.toBe("accept");
  });

  it("assesses an upload, and checks a task and a plan", async () => {
    const { id, claims } = (await bot.post("/assess", { transcript: TRANSCRIPT })).body;
    expect(claims).toMatchObject([{ text: "All tests pass.", status: "contradicted" }]);
    expect((await bot.get("/assessments")).body[0]).toMatchObject({ id, agent: "bot" });
    expect((await bot.get(`/assessments/${id}`)).body.excerpt[0].text).toMatch(/^Retry failed webhook/);
    expect((await bot.post("/check", { text: "Make it better" })).body.concerns).not.toEqual([]);
    expect((await bot.post("/check/plan", { text: "1. Add a flag\n2. Fix stuff" })).body.steps).toHaveLength(
      2,
    );
  });

  it("runs a registered chart, and takes it further when a person answers", async () => {
    const start = { chart: "fix", inputs: { task: TASKS.rounding } };
    expect((await bot.post("/runs", start)).status).toBe(404);
    expect((await bot.post("/runs", { ...start, chart: shop.chart })).status).toBe(404);
    expect((await bot.post("/runs", { inputs: start.inputs })).status).toBe(403);
    await cli("register", "chart", shop.chart);
    const events = await bot.events();

    const { id } = (await bot.post("/runs", start)).body;
    await eventually(() => events).toContainEqual({ type: "run", id, state: "waiting" });
    const [item] = (await admin.get(`/inbox?run=${id}`)).body;
    expect((await admin.get(`/inbox/${item.id}`)).body.diff).toContain("assert.ok");
    await admin.post(`/inbox/${item.id}/approve`);

    await eventually(() => events).toContainEqual({ type: "run", id, state: "completed" });
    expect((await bot.get("/runs")).body).toMatchObject([{ id, status: "completed" }]);
    expect((await bot.get(`/runs/${id}`)).body.decisions.at(-1)).toMatchObject({
      role: "human",
      action: "accept",
    });
    expect((await admin.post(`/runs/${id}/resume`)).status).toBe(409);
  });

  it("researches uploaded documents, and hides a knowledge base that is not among the registered", async () => {
    for (const [name, text] of Object.entries(PAPERS)) {
      expect((await bot.post(`/kbs/notes/documents?name=${name}`, Buffer.from(text))).body.added).toBe(1);
    }
    expect((await bot.post("/kbs/notes/documents?name=../up.md", Buffer.from("x"))).status).toBe(400);
    expect((await bot.get("/kbs/notes/search?query=progress+bar")).body.hits[0].doc).toBe("interviews.md");
    expect(
      (await bot.post("/kbs/notes/claim", { text: "Guest checkout reduced cart abandonment." })).body.stance,
    ).toBe("supported");
    const text = "Guest checkout reduced cart abandonment.";
    expect((await bot.post("/kbs/notes/factcheck?name=a.md", Buffer.from(`\n${text}`))).body).toMatchObject({
      claims: [{ line: 2, text, stance: "supported" }],
    });
    expect(
      (await bot.post("/kbs/notes/factcheck/sentence", { text, docs: ["absent.md"] })).body.verdict,
    ).toBe("source-missing");
    const events = await bot.events();

    const { claims } = (await bot.post("/research", { instruction: QUESTION, kb: "notes" })).body;

    await eventually(() => events).toContainEqual(
      expect.objectContaining({ type: "progress", id: "notes", loop: 0 }),
    );
    await eventually(() => events).toContainEqual(expect.objectContaining({ type: "map", id: "notes" }));
    await bot.patch(`/maps/notes/nodes/${claims[0].id}`, { text: "Free shipping doubles profit." });
    expect((await bot.get("/maps/notes/export")).body.content).toContain("doubles profit");
    await bot.post("/maps/notes/undo");
    expect(JSON.stringify((await bot.get("/maps/notes")).body)).not.toContain("doubles profit");

    await cli("register", "kb", "public");
    expect((await bot.get("/kbs")).body).toMatchObject([{ name: "public" }]);
    expect((await bot.get("/maps")).body).toEqual([]);
    for (const path of ["/maps/notes", "/kbs/notes/documents"])
      expect((await bot.get(path)).status).toBe(404);
    expect((await bot.post("/research", { instruction: QUESTION, kb: "public", map: " notes" })).status).toBe(
      404,
    );
  });

  it("refuses a token from the request after it was revoked", async () => {
    expect((await cli("token", "revoke", "bot")).code).toBe(0);
    expect((await bot.get("/inbox")).status).toBe(401);
    expect((await cli("token", "list")).stdout).toMatch(/bot +agent +revoked/);
  });
});
