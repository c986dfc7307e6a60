import { request } from "node:http";
import { afterAll, beforeAll, expect, it } from "vitest";
import { tempFolder } from "../../test/support/project.js";
import { client } from "../../test/web/client.js";
import type { Database } from "../platform/store/database.js";
import { openStore } from "../platform/store/open.js";
import { openApiDocument } from "./openapi.js";
import { ENDPOINTS } from "./routes/index.js";
import { type RunningServer, startServer } from "./serve.js";
import { createToken } from "./tokens.js";

let db: Database;
let server: RunningServer;
beforeAll(async () => {
  db = await openStore(":memory:");
  server = await startServer({ db, cwd: tempFolder(), port: 0 });
});
afterAll(async () => {
  await server.close();
  await db.close();
});

/** Unlike fetch, this can set Host, and can send a body in chunks. */
function raw(path: string, headers: Record<string, string>, chunks?: string[]) {
  return new Promise<number | undefined>((resolve, reject) => {
    const options = {
      method: chunks ? "POST" : "GET",
      headers: { authorization: `Bearer ${server.token}`, ...headers },
      agent: false,
    };
    const sent = request(`${server.url}${path}`, options, (response) =>
      resolve(response.resume().statusCode),
    );
    sent.on("error", reject);
    for (const chunk of chunks ?? []) sent.write(chunk);
    sent.end();
  });
}

/** The ids of the routes that let `token` in. */
async function openTo(token: string, routes = ENDPOINTS) {
  const open = [];
  for (const { id, method, path } of routes) {
    const response = await fetch(`${server.url}/api${path.replace(/\{\w+\}/g, "x")}`, {
      method: method.toUpperCase(),
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    await response.body?.cancel();
    if (response.status !== 401 && response.status !== 403) open.push(id);
  }
  return open;
}

it.each(["", "crd_short", `crd_${"a".repeat(43)}`])(
  "opens only health and its description to the token %j",
  async (token) => {
    expect(await openTo(token)).toEqual(["getHealth", "getOpenApi"]);
  },
);

it("lets a viewer change nothing", async () => {
  const { token } = await createToken(db, { name: "viewer", role: "viewer" });
  expect(
    await openTo(
      token,
      ENDPOINTS.filter((route) => route.method !== "get"),
    ),
  ).toEqual([]);
});

it("keeps answers, outcomes and settings from an agent, and settings from a reviewer", async () => {
  const personal = [
    "approveItem",
    "rejectItem",
    "guideItem",
    "giveFeedback",
    "takeBackAnswer",
    "allowFinding",
    "pauseRun",
    "resumeRun",
    "cancelRun",
    "reviewNode",
  ];
  const settings = [
    "listTokens",
    "createToken",
    "revokeToken",
    "setThresholds",
    "setPolicy",
    "openPullRequest",
  ];
  const routes = ENDPOINTS.filter(({ id }) => [...personal, ...settings].includes(id));
  const agent = await createToken(db, { name: "agent", role: "agent" });
  const reviewer = await createToken(db, { name: "reviewer", role: "reviewer" });
  expect(routes).toHaveLength(personal.length + settings.length);
  expect(await openTo(agent.token, routes)).toEqual([]);
  expect((await openTo(reviewer.token, routes)).sort()).toEqual(personal.sort());
});

it("checks Host and Origin on the app as on the API", async () => {
  for (const path of ["/", "/api/health", "/api/inbox"]) {
    expect(await raw(path, { host: "other.example" })).toBe(403);
    expect(await raw(path, { origin: "https://other.example" })).toBe(403);
  }
  expect(await raw("/api/inbox", { origin: server.url })).toBe(200);
});

it("sends the content security policy with results and with failures", async () => {
  for (const path of ["/inbox", "/inbox/none", "/no-such-route"]) {
    const { headers } = await client(server).get(path);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get("access-control-allow-origin")).toBeNull();
  }
});

it("refuses a body that is too large, whether or not it says so first", async () => {
  expect(await raw("/api/inbox", { "content-length": "99999999" }, ["{"])).toBe(413);
  expect(await raw("/api/inbox", {}, ['{"reason":"', "x".repeat(2 ** 20)])).toBe(413);
  expect(await raw("/api/inbox", {}, ['\uFEFF{"reason":', '"in two chunks"}'])).toBe(201);
});

it.each([
  ["/inbox", Buffer.from("{not json"), /not JSON/],
  ["/inbox", { reason: 7 }, /reason: .*expected string/],
  ["/assess", { file: "notes.txt" }, /Unrecognized key: "file"/],
  ["/verify", { cwd: "elsewhere", run: "true" }, /Unrecognized keys/],
  ["/verify", {}, /No project was named.*credence register project/],
])("says what is wrong with a request to %s", async (path, body, message) => {
  const { status, body: answer } = await client(server).post(path, body);
  expect([status, answer.error.message]).toEqual([400, expect.stringMatching(message)]);
});

it("limits each token's rate, and says how long to wait", async () => {
  const limited = await startServer({ db, cwd: tempFolder(), port: 0, requestsPerMinute: 1 });
  const other = await createToken(db, { name: "other", role: "viewer" });
  await client(limited).get("/me");
  const refused = await client(limited).get("/me");
  const unaffected = await client({ ...limited, token: other.token }).get("/me");
  await limited.close();
  expect([refused.status, refused.body.error.code, unaffected.status]).toEqual([429, "rate-limited", 200]);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
});

it("serves the same description that it gives without listening, with every route in it once", async () => {
  const { body } = await client(server).get("/openapi.json");
  const ids = Object.values<object>(body.paths).flatMap((path) =>
    Object.values(path).map((each) => each.operationId),
  );
  expect(body).toEqual(JSON.parse(JSON.stringify(openApiDocument(ENDPOINTS))));
  expect(new Set(ids).size).toBe(ENDPOINTS.length);
});
