// npm run build && npx tsx scripts/screenshots.ts
// Takes the pictures in docs/images, in Chromium, from real runs on an invented shop.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import {
  commitAll,
  credence,
  type Files,
  GIT_ENV,
  git,
  ROOT,
  tempFolder,
  writeFiles,
} from "../test/support/project.js";
import { goTo, launchChromium, openApp, openTab } from "../test/web/browser.js";
import { DRAFT } from "../test/web/demo/papers.js";
import { TASKS } from "../test/web/demo/shop.js";
import { createWorld } from "../test/web/demo/world.js";
import { serve } from "../test/web/server.js";

const scratch = tempFolder("screenshots");
const images = join(ROOT, "docs/images");
Object.assign(process.env, GIT_ENV, { TMPDIR: scratch, CREDENCE_HOME: join(scratch, "home") });

/** More work for the inbox: each of these projects has a change that `credence verify` cannot settle. */
const OTHERS: Record<string, { before: Files; after: Files }> = {
  billing: {
    before: {
      "credence.yaml": "verify: [{ type: human }]\n",
      "schema.sql": "CREATE TABLE invoices (id INT, total INT);\n",
    },
    after: { "schema.sql": "CREATE TABLE invoices (id INT, cents INT);\n" },
  },
  mailer: { before: { "send.py": "RETRIES = 1\n" }, after: { "send.py": "RETRIES = 5\n" } },
  search: {
    before: {
      "credence.yaml": "verify: [{ type: command, name: relevance, run: sleep 5, timeoutMs: 1000 }]\n",
      "rank.js": "1;\n",
    },
    after: { "rank.js": "2;\n" },
  },
};

async function shoot(page: Page, name: string): Promise<void> {
  const shown = await page
    .getByText(scratch)
    .first()
    .boundingBox({ timeout: 200 })
    .catch(() => null);
  if (shown && shown.y < (page.viewportSize()?.height ?? 0))
    throw new Error(`${name} would show a local path.`);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(images, name) });
}

mkdirSync(images, { recursive: true });
const root = await createWorld();
for (const [name, { before, after }] of Object.entries(OTHERS)) {
  const cwd = join(scratch, name);
  writeFiles(cwd, before);
  git(cwd, "init", "-q");
  commitAll(cwd);
  writeFiles(cwd, after);
  await credence(["verify", "--agent", "junior"], { cwd });
}
const { token } = (await credence(["token", "create", "lead", "--role", "reviewer", "--json"])).json();
const server = await serve(root);
const browser = await launchChromium();
try {
  const options = { viewport: { width: 1360, height: 820 }, deviceScaleFactor: 1.5 };
  const { page } = await openApp(browser, { url: server.url, token }, options);
  await page.getByRole("heading", { name: TASKS.rounding }).waitFor();
  await shoot(page, "inbox.png");

  await page.emulateMedia({ colorScheme: "dark" });
  await goTo(page, "Research");
  await openTab(page, "Map");
  await page.locator(".is-claim", { hasText: "increased returns" }).click();
  await page.getByText("Specificity").waitFor();
  await shoot(page, "mindmap.png");

  await page.emulateMedia({ colorScheme: "light" });
  await openTab(page, "Drafts");
  await page.getByLabel("Paste your text").fill(DRAFT);
  await page.getByRole("button", { name: "Check" }).click();
  await page.getByText(/sentences checked: [^.]*\.$/).waitFor();
  await page.locator(".draft .sentence.bad").first().click();
  await page.getByText("A number differs").waitFor();
  await shoot(page, "draft.png");
} finally {
  await browser.close();
  await server.stop();
  rmSync(scratch, { recursive: true, force: true });
}
