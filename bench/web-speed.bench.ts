import { join } from "node:path";
import type { Browser } from "playwright-core";
import { openStore } from "../src/platform/store/open.js";
import { tempFolder } from "../test/support/project.js";
import { launchChromium, openApp } from "../test/web/browser.js";
import { fillInbox, fillMap } from "../test/web/bulk.js";
import { serve } from "../test/web/server.js";
import { markdownTable, quantile } from "./measure.js";

const ROUNDS = 3;
const DRAG_FRAMES = 20;
const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";

async function start(items: number, nodes: number) {
  const env = { CREDENCE_HOME: tempFolder("home") };
  const db = await openStore(join(env.CREDENCE_HOME, "credence.db"));
  await fillInbox(db, items);
  await fillMap(db, nodes);
  await db.close();
  return { ...(await serve(tempFolder(), { env })), items, nodes, rounds: [] as Record<string, number>[] };
}

/** Milliseconds from each act until the page has painted its result. */
async function visit(browser: Browser, server: Awaited<ReturnType<typeof start>>) {
  const { page } = await openApp(browser, server);
  const times: Record<string, number> = {};
  const time = async (name: string, act: () => Promise<unknown>, done: string) => {
    const started = performance.now();
    await act();
    await page.evaluate(`(async () => { do await ${PAINTED}; while (!(${done})); })()`);
    times[name] = performance.now() - started;
  };
  const has = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;
  const click = (selector: string) => () => page.evaluate(`${has(selector)}.click()`);
  await page.locator(".action-bar").waitFor();
  await time("Load the app and the inbox", () => page.reload(), has(".action-bar"));
  const reading = await page.locator(".headline h2").textContent();
  await time(
    "Approve, and show the next item",
    () => page.keyboard.press("a"),
    `![undefined, "${reading}"].includes(${has(".headline h2")}?.textContent)`,
  );
  await time(
    "Search the inbox",
    () => page.getByRole("searchbox").fill(`question ${server.items - 1}:`),
    has(".rows li:only-child"),
  );
  await page.locator("nav a[href='#/mindmap']").click();
  await page.locator(".tabs").waitFor();
  await time("Open the map", click(".tabs a[href$='/map']"), has(".node"));
  const unfold = () => page.evaluate(`${has("[aria-label='Unfold all']")}?.click()`);
  await time("Unfold every node", unfold, `document.querySelectorAll(".node").length === ${server.nodes}`);
  await time("Open a claim", click(".is-claim"), has(".citation mark"));
  await page.mouse.move(300, 300);
  await page.mouse.down();
  const drag = async () => {
    for (let step = 0; step < DRAG_FRAMES; step++) await page.mouse.move(300, 300 + step * 10);
  };
  await time("One step of a drag", drag, "true");
  times["One step of a drag"] = (times["One step of a drag"] ?? 0) / DRAG_FRAMES;
  await page.context().close();
  return times;
}

export default async function measure(): Promise<string> {
  const servers = [await start(100, 20), await start(10_000, 1000)] as const;
  const browser = await launchChromium();
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const server of servers) server.rounds.push(await visit(browser, server));
    }
  } finally {
    await browser.close();
    await Promise.all(servers.map((server) => server.stop()));
  }
  const rows = Object.keys(servers[0].rounds[0] ?? {}).map((name) => {
    const [small = 0, large = 0] = servers.map(({ rounds }) =>
      quantile(
        rounds.map((times) => times[name] ?? 0),
        0.5,
      ),
    );
    return [name, `${small.toFixed(0)} ms`, `${large.toFixed(0)} ms`, `${(large / small).toFixed(1)}×`];
  });
  return `## The web app at scale

${markdownTable(["", "100 items, 20 nodes (baseline)", "10,000 items, 1,000 nodes", "Ratio"], rows)}

The target is that both stay usable: under a second for each act. Times run from the act to the painted result, in headless Chromium without a GPU against \`credence serve\` on SQLite, and are medians of ${ROUNDS} visits. Search includes its 150 ms wait for typing to pause.
`;
}
