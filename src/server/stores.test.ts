import { afterEach, expect, it } from "vitest";
import { tempFolder } from "../../test/support/project.js";
import { describeStores } from "../../test/support/stores.js";
import { client, eventually } from "../../test/web/client.js";
import { openStore } from "../platform/store/open.js";
import { answerItem, openItem } from "../records/inbox.js";
import { appendEntry } from "../records/journal.js";
import { addOffer, createCatalogue, removeOffer } from "./registry.js";
import { type RunningServer, startServer } from "./serve.js";

describeStores("the API", (store) => {
  let server: RunningServer | undefined;
  const start = async () => {
    server = await startServer({ db: store.db, store: store.location, cwd: tempFolder(), port: 0 });
    return { url: server.url, admin: client(server) };
  };
  const ask = (reason: string, urgency = 0.5, db = store.db) =>
    openItem(db, { reason, urgency, source: "verify", details: {} });
  afterEach(() => server?.close());

  it("stores only a token's hash, and refuses the token once it is revoked or has expired", async () => {
    const { url, admin } = await start();
    const [bot, brief] = [
      (await admin.post("/tokens", { name: "bot", role: "agent" })).body,
      (await admin.post("/tokens", { name: "brief", role: "viewer", days: 1 })).body,
    ];
    const me = ({ token }: { token: string }) => client({ url, token }).get("/me");
    expect((await me(bot)).body).toEqual({ name: "bot", role: "agent", may: ["read", "work"] });
    expect((await me(brief)).status).toBe(200);
    expect(JSON.stringify(await store.db.all("SELECT * FROM api_tokens"))).not.toContain(bot.token.slice(4));
    expect((await admin.post("/tokens", { name: "bot", role: "admin" })).status).toBe(409);

    await admin.delete("/tokens/bot");
    await store.db.run("UPDATE api_tokens SET expires_at = 1 WHERE name = 'brief'");

    expect([(await me(bot)).status, (await me(brief)).status]).toEqual([401, 401]);
    expect((await admin.post("/tokens", { name: "bot", role: "agent" })).status).toBe(201);
  });

  it("pages the inbox, most urgent first, and the journal, newest first", async () => {
    const { admin } = await start();
    for (const n of [1, 5, 3, 4, 2]) {
      await ask(`item ${n}`, n / 10);
      await appendEntry(store.db, { kind: "note", body: n });
    }
    const follow = async (first: string, field: string) => {
      const pages = [];
      for (let path: string | undefined = first; path; ) {
        const { body, headers } = await admin.get(path);
        pages.push(body.map((row: Record<string, unknown>) => row[field]).join());
        path = /^<\/api(.*)>; rel="next"$/.exec(headers.get("link") ?? "")?.[1];
      }
      return pages;
    };
    expect(await follow("/inbox?limit=2", "reason")).toEqual(["item 5,item 4", "item 3,item 2", "item 1"]);
    expect(await follow("/journal?kind=note&limit=4", "body")).toEqual(["2,4,3,5", "1"]);
    expect((await admin.get("/inbox?text=ITEM%203")).headers.get("x-total-count")).toBe("1");
  });

  it("takes one of several answers, records who gave it, and wakes the agent that waits", async () => {
    const { url, admin } = await start();
    const holder = async (name: string, role: string) =>
      client({ url, token: (await admin.post("/tokens", { name, role })).body.token });
    const [bot, lead] = [await holder("bot", "agent"), await holder("lead", "reviewer")];
    const { id } = (await bot.post("/inbox", { reason: "Which queue?", once: "queue" })).body;
    expect((await bot.post("/inbox", { reason: "Which queue?", once: "queue" })).body.id).toBe(id);
    const waiting = bot.get(`/inbox/${id}?wait=120`);

    expect((await bot.post(`/inbox/${id}/approve`)).status).toBe(403);
    const answers = await Promise.all(
      [1, 2, 3].map(() => lead.post(`/inbox/${id}/guide`, { text: "The old one." })),
    );

    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect((await waiting).body).toMatchObject({
      agent: "bot",
      answer: { kind: "guide", text: "The old one.", by: "lead" },
    });
  });

  it("streams what another connection does, and says `reset` for a flood", async () => {
    const events = await (await start()).admin.events();
    const other = await openStore(store.location);
    const { id } = await ask("from elsewhere", 0.5, other);
    await eventually(() => events).toContainEqual({ type: "inbox", id, state: "open" });
    await answerItem(other, id, { kind: "approve", by: "someone" });
    await eventually(() => events).toContainEqual({ type: "inbox", id, state: "approved" });
    await other.transaction(async (tx) => {
      for (let n = 0; n < 260; n++) await appendEntry(tx, { kind: "note", body: n });
    });
    await other.close();
    await eventually(() => events).toContainEqual({ type: "reset" });
  });

  it("offers the server's own project beside the registered ones, and never swaps what a name means", async () => {
    const project = (name: string, path: string) => ({ kind: "project" as const, name, path, folder: null });
    const catalogue = createCatalogue(store.db, project("shop", "/here/shop"));
    await addOffer(store.db, project("shop", "/there/shop"));
    await addOffer(store.db, project("shop", "/there/shop"));
    await expect(addOffer(store.db, project("shop", "/third/shop"))).rejects.toMatchObject({
      code: "already-exists",
    });
    expect(await catalogue.project(undefined)).toEqual({ name: "shop-here", path: "/here/shop" });
    expect((await catalogue.project("shop")).path).toBe("/there/shop");
    await expect(catalogue.project("/there/shop")).rejects.toMatchObject({ code: "not-found" });
    await removeOffer(store.db, "project", "shop");
    expect((await catalogue.project("shop")).path).toBe("/here/shop");
  });
});
