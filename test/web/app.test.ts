import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeEach, describe, expect, it } from "vitest";
import { openStore } from "../../src/platform/store/open.js";
import { inPageWords } from "../../web/mindmap/advice.js";
import { needs } from "../support/needs.js";
import { credence, tempFolder, writeFiles } from "../support/project.js";
import { axeFindings, goTo, launchChromium, openApp, openTab, PHONE } from "./browser.js";
import { fillInbox, fillMap } from "./bulk.js";
import { client, eventually } from "./client.js";
import { TASKS } from "./demo/shop.js";
import { createWorld } from "./demo/world.js";
import { serve } from "./server.js";

type Server = Awaited<ReturnType<typeof serve>>;

let browser: Browser | undefined;
let opened: Awaited<ReturnType<typeof openApp>>[] = [];

beforeEach(async (context) => {
  needs(context, "chromium");
  browser ??= await launchChromium();
});
afterEach(async () => {
  const trouble = opened.flatMap((app) => app.trouble);
  await Promise.all(opened.map(({ page }) => page.context().close()));
  opened = [];
  expect(trouble).toEqual([]);
});
afterAll(() => browser?.close());

async function open(server: Pick<Server, "url" | "token">, options?: BrowserContextOptions) {
  const app = await openApp(browser as Browser, server, options);
  opened.push(app);
  return app.page;
}

const see = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();

async function expectSound(page: Page) {
  expect(await axeFindings(page)).toEqual([]);
  const tooWide =
    "[...document.querySelectorAll('html, main, .sheet, button')].filter((box) => box.scrollWidth > box.clientWidth).length";
  expect(await page.evaluate(tooWide)).toBe(0);
}

describe("with real work in the store", () => {
  let root: string;
  let server: Server;
  beforeEach(async () => {
    root ??= await createWorld();
    server ??= await serve(root);
  });
  afterAll(() => server?.stop());

  it.each<[string, BrowserContextOptions]>([
    ["light", {}],
    ["dark", { colorScheme: "dark" }],
    ["phone", PHONE],
  ])("shows every screen with no axe findings and no sideways scroll: %s", async (_, options) => {
    const page = await open(server, options);
    for (const [screen, content] of Object.entries({
      Inbox: "Attempts so far",
      Runs: "Timeline",
      Decisions: "How did this work turn out?",
      Assessment: "contradicted claim",
    })) {
      await goTo(page, screen);
      await page.locator(".rows a").first().click();
      await see(page, content);
      await expectSound(page);
    }
    await goTo(page, "Research");
    await see(page, "questions answered");
    await expectSound(page);
    await openTab(page, "Map");
    await page.getByRole("tree").waitFor();
    await expectSound(page);
    await page.locator(".is-claim").first().dispatchEvent("click");
    await see(page, "Specificity");
    await expectSound(page);
    await goTo(page, "Insight");
    await see(page, /None of \d+ past decisions/);
    await expectSound(page);
  });

  it("gives a viewer nothing to answer with", async () => {
    const { token } = (await client(server).post("/tokens", { name: "visitor", role: "viewer" })).body;
    const page = await open({ ...server, token });
    await see(page, "Answering needs a reviewer's");
    expect(await page.getByRole("button", { name: /Approve/ }).count()).toBe(0);
  });

  it("puts a finding under its line, and verifies the working tree", async () => {
    const page = await open(server);
    await see(page, TASKS.rounding);
    expect(await page.locator(".line:has(+ .finding-note)").first().textContent()).toContain("assert.ok");

    writeFiles(root, { "src/tax.js": "export const RATE = 20;\n" });
    await goTo(page, "Decisions");
    await press(page, "Verify");
    await page.getByRole("dialog").getByRole("option").waitFor({ state: "attached" });
    await page.getByRole("dialog").getByRole("button", { name: "Verify" }).click();
    await see(page, "src/tax.js");
    await press(page, "Bad");
    await see(page, "It turned out bad");
  });

  it("pans, zooms, folds, filters and edits the mindmap", async () => {
    const page = await open(server);
    await goTo(page, "Research");
    await openTab(page, "Map");
    const claims = page.locator(".is-claim");
    await claims.first().waitFor();
    const count = await claims.count();
    expect(await claims.first().textContent()).toMatch(/^\d+ (Well supported|Solid|Reach|Flagged)/);

    const place = async () => (await page.locator(".is-root").boundingBox()) ?? { x: 0, y: 0, width: 0 };
    const start = await place();
    await page.mouse.move(start.x + 20, start.y + 10);
    await page.mouse.down();
    await page.mouse.move(start.x + 50, start.y + 50, { steps: 3 });
    await page.mouse.up();
    expect((await place()).y).toBeCloseTo(start.y + 40, 0);
    await press(page, "Zoom out");
    expect((await place()).width).toBeLessThan(start.width);
    await press(page, "Fit the map");
    await page.locator(".is-root .fold").click();
    await eventually(() => page.getByRole("treeitem").count()).toBe(1);
    await page.getByRole("tree").press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await eventually(() => claims.count()).toBe(count);

    const overclaim = "Guest checkout always reduces cart abandonment for all shoppers.";
    await press(page, "Add below");
    await page.getByLabel("Text").fill(overclaim);
    await press(page, "Add");
    await page.getByRole("heading", { name: overclaim }).waitFor();
    expect(await page.locator(".citation blockquote mark").first().textContent()).toContain(
      "checkout reduced",
    );
    await press(page, /^Low confidence/);
    await eventually(() => claims.filter({ hasText: /^\d+ (Well supported|Solid)/ }).count()).toBe(0);
    expect(await claims.filter({ hasText: overclaim }).count()).toBe(1);
    await press(page, /^Low confidence/);

    await press(page, "Soften");
    await eventually(() => claims.filter({ hasText: overclaim }).count()).toBe(0);
    await press(page, /^Undo soften/);
    await claims.filter({ hasText: overclaim }).waitFor();
    for (const [label, verb] of Object.entries({ "Add sources": "sources", "Counter-claim": "counter" })) {
      const [response] = await Promise.all([page.waitForResponse(`**/${verb}`), press(page, label)]);
      await see(page, inPageWords((await response.json()).message));
    }
    await press(page, "Export");
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    expect(readFileSync(await file.path(), "utf8")).toContain("Free shipping");
  });

  it("shows what a threshold would have done, and saves it", async () => {
    const page = await open(server);
    await goTo(page, "Insight");
    await page.getByLabel("Retry from").fill("0.4");
    await see(page, /[1-9]\d* of \d+ past decisions would change/);
    await page.getByRole("button", { name: "Save" }).first().click();
    await see(page, "Saved to credence.yaml");
    expect(readFileSync(join(root, "credence.yaml"), "utf8")).toContain("escalateBelow: 0.4");
  });
});

describe("starting from an empty store", () => {
  let env: { CREDENCE_HOME: string };
  let server: Server;
  beforeEach(async () => {
    env = { CREDENCE_HOME: tempFolder("home") };
    server = await serve(tempFolder(), { env });
  });
  afterEach(() => server?.stop());

  it("signs in, says what to do on each empty screen, and remembers the theme", async () => {
    const page = await open({ ...server, token: "crd_wrong" });
    await see(page, "That token was refused");
    await expectSound(page);
    await page.getByLabel("Token").fill(server.token);
    await press(page, "Sign in");
    for (const [screen, hint] of Object.entries({
      Inbox: "credence init",
      Runs: "Start one with New run",
      Decisions: "credence verify",
      Assessment: "credence assess",
      Research: "Add papers or notes",
      Insight: "No decisions in this time",
    })) {
      await goTo(page, screen);
      await see(page, hint);
      await expectSound(page);
    }
    await press(page, "Switch theme");
    await page.reload();
    await see(page, "No decisions in this time");
    expect(await page.evaluate("document.documentElement.style.colorScheme")).toBe("dark");
    expect(page.url()).not.toContain("crd_");
  });

  it("follows the inbox live, never swaps the item being read, and answers by keyboard", async () => {
    const api = client(server);
    const ask = async (reason: string, urgency: number) =>
      (await api.post("/inbox", { reason, urgency })).body.id;
    const page = await open(server);
    const reading = (name: string) => page.getByRole("heading", { level: 2, name }).waitFor();
    await see(page, "Nothing needs you");
    const first = await ask("First", 0.5);
    await reading("First");
    const [urgent, last] = [await ask("Urgent", 0.9), await ask("Last", 0.1)];
    await eventually(() => page.locator(".rows .title").allTextContents()).toEqual([
      "Urgent",
      "First",
      "Last",
    ]);

    await page.keyboard.press("r");
    await reading("Last");
    await page.keyboard.press("g");
    await page.keyboard.type("Try a larger jar");
    await page.keyboard.press("Control+Enter");
    await reading("Urgent");
    await credence(["inbox", "approve", urgent], { env });
    await see(page, /^Approved by/);

    expect((await api.get(`/inbox/${first}?wait=60`)).body.status).toBe("rejected");
    expect((await api.get(`/inbox/${last}?wait=60`)).body.answer).toMatchObject({
      kind: "guide",
      text: "Try a larger jar",
    });
  });

  it("shows markup in a diff, a transcript and a document as text", async () => {
    const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
    const page = await open(server);
    const expectText = async (where: string) => {
      await page.locator(where).filter({ hasText: markup }).first().waitFor();
      expect(await page.locator("main img, main script").count()).toBe(0);
    };
    const diff = `--- a/x.html\n+++ b/x.html\n@@ -0,0 +1 @@\n+${markup}\n`;
    await client(server).post("/inbox", {
      reason: markup,
      task: markup,
      message: markup,
      questions: [markup],
      diff,
    });
    await expectText(".line.added");

    await goTo(page, "Assessment");
    await press(page, "Assess a transcript");
    const buffer = Buffer.from(`\uFEFFI think ${markup} probably works.`, "utf16le");
    await page
      .getByLabel("Or choose a file")
      .setInputFiles({ name: "said.txt", mimeType: "text/plain", buffer });
    await press(page, "Assess");
    await expectText(".transcript");

    await goTo(page, "Research");
    await openTab(page, "Documents");
    const text = Buffer.from(
      `Escaping output prevents script injection in pages. A typical sample is ${markup} in a comment.`,
    );
    await page
      .getByLabel("Add documents")
      .setInputFiles({ name: "escaping.txt", mimeType: "text/plain", buffer: text });
    await see(page, "1 added");
    await expectSound(page);
    await openTab(page, "Map");
    await page.getByLabel("Instruction").fill("Does escaping output prevent script injection?");
    await press(page, "Research");
    await page.locator(".is-claim").first().click();
    await expectText(".citation blockquote");
    await page.locator(".citation .source").click();
    await expectText(".reader");
  });

  it("stays usable with 10,000 items and 1,000 nodes", async () => {
    const db = await openStore(join(env.CREDENCE_HOME, "credence.db"));
    await fillInbox(db, 10_000);
    await fillMap(db, 1000);
    await db.close();
    const page = await open(server);
    await see(page, "1–50 of 10,000");
    await page.locator(".rows a").last().click();
    await page.getByRole("heading", { name: "Task 50" }).waitFor();
    await page.keyboard.press("j");
    await page.getByRole("heading", { name: "Task 51" }).waitFor();
    expect(await page.locator(".rows a").count()).toBe(50);
    await page.getByRole("searchbox").fill("question 9999:");
    await eventually(() => page.locator(".rows .title").allTextContents()).toEqual(["Task 9999"]);

    await goTo(page, "Research");
    await openTab(page, "Map");
    await page.getByRole("tree").waitFor();
    expect(await page.getByRole("treeitem").count()).toBeLessThan(50);
    await press(page, "Unfold all");
    await eventually(() => page.locator(".node").count()).toBe(1000);
    await page.locator(".is-claim").last().dispatchEvent("click");
    await see(page, "Specificity");
    const box = await page.locator(".node[aria-selected=true]").boundingBox();
    expect(box?.y).toSatisfy((y: number) => y > 0 && y < 900);
    await page.getByLabel("Find on the map").fill("777. SHOP");
    await eventually(() => page.locator(".node").count()).toBe(3);
  });
});
