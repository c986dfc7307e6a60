import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createRepo, tempFolder, writeFiles } from "../../test/support/project.js";
import { client } from "../../test/web/client.js";
import { requestVerdict } from "../hosts/request-verdict.js";
import { openStore } from "../platform/store/open.js";
import { getItem } from "../records/inbox.js";
import { startServer } from "./serve.js";
import { createToken } from "./tokens.js";

async function setUp(cwd: string) {
  const db = await openStore(join(tempFolder("store"), "credence.db"));
  const server = await startServer({ db, cwd, port: 0 });
  onTestFinished(() => server.close().then(() => db.close()));
  return { db, server, api: client(server) };
}

it("acts on an answer at once unless asked to hold it, and on a held one when the server stops", async () => {
  const { db, server, api } = await setUp(tempFolder());
  const ask = async () => (await api.post("/inbox", { reason: "Why" })).body.id;
  const [plain, undone, held] = [await ask(), await ask(), await ask()];
  expect((await api.post(`/inbox/${plain}/approve`)).body.status).toBe("approved");
  expect((await api.post(`/inbox/${plain}/undo`)).status).toBe(409);
  for (const id of [undone, held])
    expect((await api.post(`/inbox/${id}/reject`, { hold: 60 })).body).toMatchObject({
      status: "open",
      answer: null,
    });
  await api.post(`/inbox/${undone}/undo`);
  await server.close();
  expect([(await getItem(db, undone)).status, (await getItem(db, held)).status]).toEqual([
    "open",
    "rejected",
  ]);
});

it.each([
  ["a credence.yaml", { "credence.yaml": "# Ours\nauditRate: 0\n" }],
  ["none", {}],
])("allows a finding from then on, in a project with %s", async (_, files) => {
  const cwd = createRepo({ "a.test.js": 'it("a", () => {\n  expect(1).toBe(1);\n});\n', ...files });
  const { db, server, api } = await setUp(tempFolder());
  writeFiles(cwd, { "a.test.js": 'it.skip("a", () => {\n  expect(1).toBe(1);\n});\n' });
  const judge = () => requestVerdict({ db, cwd, attempt: 9 });
  const { item, verdict } = await judge();
  const { allow, kind } = verdict.findings.find((finding) => finding.allow);
  const path = `/inbox/${item.id}/allow`;

  const reviewer = client({ ...server, ...(await createToken(db, { name: "ana", role: "reviewer" })) });
  expect((await reviewer.post(path, { allow, reason: "Not offered" })).status).toBe(403);
  expect((await api.post(path, { allow: kind, reason: "Everywhere" })).status).toBe(404);
  for (const _twice of [1, 2]) await api.post(path, { allow, reason: "Slow:\nverify: []" });

  expect(readFileSync(join(cwd, "credence.yaml"), "utf8").split(kind)).toHaveLength(2);
  expect(
    (await judge()).verdict.findings.filter(({ severity }) => severity !== "info").map((f) => f.kind),
  ).not.toContain(kind);
});

it("asks again about the same files for another task", async () => {
  const cwd = createRepo({ "credence.yaml": "verify: [{ type: human }]\n" });
  const { db, api } = await setUp(cwd);
  writeFiles(cwd, { "a.cfg": "1\n" });
  const verify = async (task?: string) => (await requestVerdict({ db, cwd, task })).item?.id;
  const first = await verify("Set a");
  expect(await verify()).toBe(first);
  await api.post(`/inbox/${first}/approve`);
  expect([await verify("Set a"), await verify()]).toEqual([undefined, undefined]);
  expect((await getItem(db, await verify("Drop the table"))).status).toBe("open");
});
