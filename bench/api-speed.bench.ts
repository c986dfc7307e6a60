import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { withStore } from "../src/platform/store/open.js";
import { listItems } from "../src/records/inbox.js";
import { createToken } from "../src/server/tokens.js";
import { tempFolder } from "../test/support/project.js";
import { fillInbox } from "../test/web/bulk.js";
import { serve } from "../test/web/server.js";
import { load, type Target } from "./api/load.js";
import { markdownTable, quantile } from "./measure.js";

const CONNECTIONS = 16;
const ROUNDS = 5;
const ROUND_MS = 600;

export default async function measure(): Promise<string> {
  const { token, item } = await withStore(async (db) => {
    await fillInbox(db, 10_000);
    const [first] = await listItems(db, { limit: 1 });
    return { token: (await createToken(db, { name: "bench", role: "agent" })).token, item: first?.id };
  });
  const bare = spawn(process.execPath, [join(import.meta.dirname, "api/bare.mjs")]);
  const bareUrl = String(await once(bare.stdout, "data")).trim();
  const server = await serve(tempFolder(), { args: ["--rate-limit", "100000000"] });
  const api = (path: string, body?: object): Target => ({ url: `${server.url}/api${path}`, token, body });
  const rows = Object.entries({
    "Bare Hono route (baseline)": { url: bareUrl },
    "`GET /api/me`: guards and token": api("/me"),
    "`GET /api/inbox/{id}`": api(`/inbox/${item}`),
    "`GET /api/inbox?limit=50`, of 10,000": api("/inbox?limit=50"),
    "`POST /api/inbox`": api("/inbox", { reason: "Which queue should this use?", task: "Add retries" }),
    "`POST /api/assess`, one message": api("/assess", {
      text: "I think this probably fixes it. All tests pass.",
    }),
  }).map(([name, target]: [string, Target]) => ({
    name,
    target,
    rates: [] as number[],
    times: [] as number[],
  }));
  try {
    // Writes come last, so that the inbox which is read stays the same size.
    for (const group of [rows.filter((row) => !row.target.body), rows.filter((row) => row.target.body)]) {
      for (let round = 0; round <= ROUNDS; round++) {
        for (const row of group) {
          const started = performance.now();
          const times = await load(row.target, CONNECTIONS, ROUND_MS);
          if (round === 0) continue;
          row.rates.push((times.length * 1000) / (performance.now() - started));
          row.times = row.times.concat(times);
        }
      }
    }
  } finally {
    bare.kill();
    await server.stop();
  }
  const rate = (index: number) => quantile(rows[index]?.rates ?? [], 0.5);
  const whole = (value: number) => Math.round(value).toLocaleString("en");
  return `## The API

${markdownTable(
  ["Request", "A second", "Of the baseline", "p50", "p99"],
  rows.map(({ name, times }, index) => [
    name,
    whole(rate(index)),
    `${((rate(index) / rate(0)) * 100).toFixed(1)}%`,
    `${quantile(times, 0.5).toFixed(1)} ms`,
    `${quantile(times, 0.99).toFixed(1)} ms`,
  ]),
)}

One \`credence serve\` on SQLite, with a stored token and the rate limit lifted. ${CONNECTIONS} connections on loopback each send the next request as soon as the last is answered, so the times include waiting behind the others. Rates are medians of ${ROUNDS} rounds of ${ROUND_MS} ms, after one to warm up.

A fleet of 1,000 agents that each have one message assessed every 10 seconds sends 100 requests a second: ${whole(10_000 / rate(rows.length - 1))}% of what this one server managed. Agents that wait for an answer hold a connection and cost no requests.
`;
}
