import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findProgram } from "../../src/platform/process.js";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export function launchChromium() {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Opens the sign-in link. `trouble` gathers script errors, policy violations and requests to other hosts. */
export async function openApp(
  browser: Browser,
  server: { url: string; token: string },
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const trouble: string[] = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on(
    "console",
    (message) => /Content.Security.Policy/i.test(message.text()) && trouble.push(message.text()),
  );
  page.on("request", (request) => request.url().includes(server.url) || trouble.push(request.url()));
  await page.goto(`${server.url}/#token=${server.token}`);
  return { page, trouble };
}

export async function goTo(page: Page, screen: string) {
  await page.getByRole("navigation").getByRole("link", { name: screen }).click();
  await page.getByRole("heading", { level: 1, name: screen }).waitFor({ state: "attached" });
}

export function openTab(page: Page, name: string) {
  return page.getByRole("navigation", { name: "Research" }).getByRole("link", { name }).click();
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe finds on the page as it stands, at any level of impact. */
export async function axeFindings(page: Page, options: object = {}): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  return page.evaluate(`axe.run(${JSON.stringify({ resultTypes: ["violations"], ...options })}).then(({ violations }) =>
    violations.map(({ id, impact, nodes }) => impact + " " + id + ": " + nodes[0].html.slice(0, 160) + " " + nodes[0].failureSummary))`);
}
