// Sends every route of a scratch server seeded nonsense, and then holds many waiting agents at once.
import assert from "node:assert/strict";
import type * as z from "zod";
import { withStore } from "../src/platform/store/open.js";
import { answerItem, listItems } from "../src/records/inbox.js";
import { ENDPOINTS } from "../src/server/routes/index.js";
import { createToken } from "../src/server/tokens.js";
import { createRepo } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";
import { fillInbox, fillMap } from "../test/web/bulk.js";
import { serve } from "../test/web/server.js";

const TRIES = 60;
const WAITERS = 1000;

const word = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom(
    "",
    " ",
    "\0",
    "-1",
    "0",
    "1",
    "0.5",
    "1e99",
    "__proto__",
    "constructor",
    "%",
    "'",
    "n1",
    "n2",
    "default",
    "x".repeat(5000),
  ),
);
const value = fc.oneof(
  { arbitrary: word, weight: 4 },
  fc.integer(),
  fc.double(),
  fc.jsonValue({ maxDepth: 2 }),
);

function fieldsOf<T>(schema: unknown, values: fc.Arbitrary<T>) {
  const names = Object.keys((schema as z.ZodObject | undefined)?.shape ?? {});
  return fc.record(Object.fromEntries(names.map((name) => [name, values])), { requiredKeys: [] });
}

export default async function soak(): Promise<string> {
  const { token, ids } = await withStore(async (db) => {
    await fillInbox(db, WAITERS);
    await fillMap(db, 50);
    const made = await createToken(db, { name: "soak", role: "reviewer" });
    return { token: made.token, ids: (await listItems(db)).map(({ id }) => id) };
  });
  // A reviewer, with no chart registered, can start no agent whatever it sends.
  const server = await serve(createRepo({ "README.md": "Nothing to run.\n" }), {
    args: ["--rate-limit", "1000000"],
  });
  const headers = { authorization: `Bearer ${token}` };
  let sent = 0;
  try {
    const routes = ENDPOINTS.filter((route) => !route.produces).sort(
      (a, b) => Number(a.method === "delete") - Number(b.method === "delete"),
    );
    for (const route of routes) {
      const requests = fc.tuple(word, fc.boolean(), fieldsOf(route.query, word), fieldsOf(route.body, value));
      for (const [name, real, query, body] of fc.sample(requests, TRIES)) {
        const known: Record<string, string> = real ? { map: "large", node: "n2", kb: "default" } : {};
        const path = route.path.replace(
          /\{(\w+)\}/g,
          (_, param) => known[param] ?? `x${encodeURIComponent(name.slice(0, 500))}`,
        );
        const search = new URLSearchParams(
          Object.entries(query).map(([key, text]): [string, string] => [key, String(text).slice(0, 500)]),
        );
        const response = await fetch(`${server.url}/api${path}?${search}`, {
          method: route.method.toUpperCase(),
          headers,
          body: route.body && JSON.stringify(body),
        });
        const answer = JSON.parse(await response.text());
        const context = `${route.id} ${path}?${search} ${JSON.stringify(body).slice(0, 300)}: ${JSON.stringify(answer).slice(0, 300)}`;
        assert.ok(response.status < 500, context);
        assert.equal(response.ok, answer.error === undefined, context);
        sent++;
      }
    }

    const waits = ids.map(async (id) =>
      JSON.parse(await (await fetch(`${server.url}/api/inbox/${id}?wait=120`, { headers })).text()),
    );
    await new Promise((wake) => setTimeout(wake, 5000));
    await withStore(async (db) => {
      for (const id of ids) await answerItem(db, id, { kind: "approve", by: "soak" });
    });
    const answered = Date.now();
    assert.equal((await Promise.all(waits)).filter(({ status }) => status === "approved").length, WAITERS);
    assert.ok(Date.now() - answered < 60_000, "Some agents heard only when their wait ran out.");
  } finally {
    await server.stop();
  }
  return `${sent} random requests with no server error; ${WAITERS} waiting agents each heard another process's answer`;
}
