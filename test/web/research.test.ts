import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeEach, expect, it, onTestFinished } from "vitest";
import { makePdf } from "../support/documents.js";
import { needs } from "../support/needs.js";
import { credence, tempFolder, writeFiles } from "../support/project.js";
import { axeFindings, goTo, launchChromium, openApp, openTab, PHONE } from "./browser.js";
import { client, eventually } from "./client.js";
import { PAPERS } from "./demo/papers.js";
import { serve } from "./server.js";

const PDF = makePdf([
  [
    ["Parcel weights in the north", 60, 80, 18],
    ["We weighed every parcel that left the northern warehouse in March.", 60, 140],
  ],
  [
    ["Packing had been a worry for some years before this study began.", 60, 100],
    ["The median parcel weighed 740 grams.", 60, 112],
  ],
]);
const DRAFT =
  "# Notes for the board\n\nThe median parcel weighed **900** grams. Guest checkout reduced cart abandonment.\n";

let browser: Browser | undefined;
let server: Awaited<ReturnType<typeof serve>>;
let env: NodeJS.ProcessEnv;
let cwd: string;
let page: Page;
let trouble: string[] = [];

const see = (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();
const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
const row = (text: string) => page.locator(".documents > li", { hasText: text });
const file = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: "",
  buffer: Buffer.from(content),
});
const upload = (...files: ReturnType<typeof file>[]) => page.getByLabel("Add documents").setInputFiles(files);

/** At both widths: nothing for axe, nothing that scrolls sideways, and no advice for a terminal. */
async function expectSound() {
  for (const size of [PHONE.viewport, { width: 1440, height: 900 }]) {
    await page.setViewportSize(size);
    if (size === PHONE.viewport) expect(await axeFindings(page)).toEqual([]);
    const tooWide =
      "[...document.querySelectorAll('html, main, .sheet, dialog')].filter((box) => box.scrollWidth > box.clientWidth).length";
    expect(await page.evaluate(tooWide)).toBe(0);
  }
  expect(await page.locator("main").textContent()).not.toMatch(/credence [a-z]/);
}

async function start(more: NodeJS.ProcessEnv = {}) {
  cwd = tempFolder();
  env = { CREDENCE_HOME: tempFolder("home"), ...more };
  server = await serve(cwd, { env });
  const { token } = (await client(server).post("/tokens", { name: "ann", role: "admin" })).body;
  ({ page, trouble } = await openApp(browser as Browser, { ...server, token }));
  await goTo(page, "Research");
}

async function ask(instruction: string) {
  await page.getByLabel("Instruction").fill(instruction);
  await page.keyboard.press("Enter");
}

beforeEach(async (context) => {
  needs(context, "chromium");
  browser ??= await launchChromium();
});
afterEach(async () => {
  await page?.context().close();
  await server?.stop();
  expect(trouble).toEqual([]);
});
afterAll(() => browser?.close());

it("goes from an empty store to a checked draft, with a restart in the middle", async () => {
  await start();
  await page.getByRole("link", { name: "Add papers or notes" }).click();
  await upload(file("weights.pdf", PDF), ...Object.entries(PAPERS).map(([name, text]) => file(name, text)));
  await see("5 added");

  await upload(file("weights.pdf", "not a PDF"), file("interviews.md", "Nobody minded the new logo at all."));
  await see("kept as interviews (2).md");
  await see("1 added, 1 not read in full");
  await see("Documents (6)");
  await expectSound();
  await row("weights (2).pdf").getByRole("button", { name: "Try again" }).click();
  await see("0 added, 1 not read in full");
  await row("weights (2).pdf").getByRole("button", { name: "Remove" }).click();
  await press("Remove it");
  await row("weights (2).pdf").waitFor({ state: "detached" });
  await row("weights.pdf").getByRole("button", { name: "Correct details" }).click();
  await page.getByLabel("Authors").fill("Ada Byron");
  await page.getByRole("spinbutton", { name: "Year" }).fill("2021");
  await press("Save");
  await see("Byron 2021");
  await row("weights.pdf").getByRole("combobox").selectOption("5");
  await see("strength 100");

  await openTab(page, "Answers");
  await ask("How much did the median parcel weigh? How do loyalty points affect churn?");
  await see("1 of 2 questions answered");
  expect(await page.locator(".answer .said").allTextContents()).toEqual([
    "The median parcel weighed 740 grams.",
    "Your documents don't say.",
  ]);
  await expectSound();
  await page.getByRole("button", { name: "Byron 2021, p. 2" }).press("Enter");
  const quoted = page.locator(".reader div:has(> .page-mark):has(mark)");
  await quoted.waitFor();
  expect(await quoted.locator(".page-mark, mark").allTextContents()).toEqual([
    "Page 2",
    "The median parcel weighed 740 grams.",
  ]);
  await expectSound();
  await page.keyboard.press("Escape");

  await page.getByLabel("Instruction").fill("Half a question");
  await openTab(page, "Drafts");
  await page.getByLabel("Paste your text").fill(DRAFT);
  await server.stop();
  server = await serve(cwd, { env, args: ["--port", new URL(server.url).port] });
  await page.reload();
  await see("Paste your text");
  await expectSound();
  await press("Check");
  await see("2 sentences checked: 1 needs a look.");
  expect(await page.locator(".draft .sentence.bad mark").textContent()).toBe("900");
  await page.keyboard.press("n");
  await see("The source has 740");
  await page.getByLabel("Reword the sentence").fill("The median parcel weighed 740 grams.");
  await page.reload();
  await page.getByLabel("Reword the sentence").waitFor();
  await expectSound();
  await page.getByLabel("Reword the sentence").press("Control+Enter");
  await see("none needs a look");
  await press("Download");
  const [saved] = await Promise.all([page.waitForEvent("download"), press("The text, with your rewordings")]);
  expect(readFileSync(await saved.path(), "utf8")).toBe(DRAFT.replace("900", "740"));
  await press("Close");
  await openTab(page, "Answers");
  expect(await page.getByLabel("Instruction").inputValue()).toBe("Half a question");
});

it("keeps a new map on its knowledge base, its summary up to date, and each person's undo their own", async () => {
  await start();
  await press("New map");
  await page.getByLabel("Name", { exact: true }).fill("board");
  await page.getByLabel("Knowledge base").fill("shop");
  await press("Create");
  await page.waitForURL(/board$/);
  await page.reload();
  await openTab(page, "Documents");
  await see("The knowledge base “shop”");
  await upload(file("weights.pdf", PDF));
  await see("1 added");
  await openTab(page, "Map");
  await ask("Tell me more");
  await see("too vague");
  await ask("How much did the median parcel weigh?");
  await see("1 of 1 question answered");

  await page.locator(".is-claim", { hasText: "740" }).click();
  await press("Reword");
  await page.getByLabel("Text").fill("Parcels are sent by rocket.");
  await press("Save");
  await see("Unsupported");
  await press("Close the details");
  await see("0 of 1 question answered");
  await see("Completion 0/100");
  await expectSound();

  await client(server).post("/maps/board/nodes", { text: "A colleague's note", kind: "topic" });
  await see("A colleague's note");
  await press(/^Undo edit "The median parcel/);
  await see("1 of 1 question answered");
  await see("A colleague's note");
  await press(/^Redo edit "The median parcel/);
  await see("Parcels are sent by rocket.");
  await press(/^Undo edit/);
  await see("1 of 1 question answered");

  await press("Export");
  await page.getByLabel("Format").selectOption("mermaid");
  const [saved] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  expect(readFileSync(await saved.path(), "utf8")).toMatch(/740 grams\. \(For: .*p\. 2\)/);
});

it("shows long work through a reload, and stops it with what it had done", async () => {
  // One server plays a model and a hub. It begins each answer, and never ends it.
  const stalling = createServer((request, response) =>
    request.method === "HEAD" ? response.end() : response.write(" "),
  );
  await once(stalling.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void stalling.close().closeAllConnections());
  const url = `http://127.0.0.1:${(stalling.address() as AddressInfo).port}`;
  await start({ HF_ENDPOINT: url });
  const reloadAndStop = async (step: string | RegExp) => {
    await see(step);
    await page.reload();
    await see(step);
    await press("Stop");
    await page.locator(".jobs").waitFor({ state: "detached" });
  };

  await openTab(page, "Documents");
  await upload(
    file("a.md", "Otters swim in rivers."),
    file("long.md", "A *long* [file](x) goes on.\n\n".repeat(300_000)),
  );
  await see("Documents (1)");
  await expectSound();
  await reloadAndStop("Reading documents");
  await see("Stopped with 1 added.");
  await row("long.md").getByText("not yet read").waitFor();

  await press(/^Download the models/);
  await reloadAndStop(/^Fetching /);
  await see("The download was stopped.");

  await openTab(page, "Drafts");
  const sentences = Array.from({ length: 3000 }, (_, n) => `Otters swim in ${n} rivers (Lo, 2020).`);
  await page.getByLabel("Or upload a draft").setInputFiles(file("long.txt", sentences.join("\n\n")));
  await see(/^Checking sentence/);
  await press("Stop");
  await press("Check the rest");
  await press("Stop");

  writeFiles(cwd, {
    "credence.yaml": `model: { provider: openai-compatible, name: m, baseUrl: "${url}" }\n`,
  });
  await openTab(page, "Answers");
  await ask("Where do otters swim?");
  await reloadAndStop("Reading the instruction");
  await eventually(async () => (await client(server).get("/jobs?limit=1")).body).toMatchObject([
    { status: "stopped", report: { stoppedBy: "cancelled" } },
  ]);
  expect((await credence(["kb", "list", "--json"], { env })).json()).toHaveLength(1);
});
