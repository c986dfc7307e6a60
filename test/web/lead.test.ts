import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { startGitHub } from "../support/github.js";
import { needs } from "../support/needs.js";
import { credence, git, writeFiles } from "../support/project.js";
import { axeFindings, goTo, launchChromium, openApp, PHONE } from "./browser.js";
import { client, eventually } from "./client.js";
import { createShop, TASKS } from "./demo/shop.js";
import { serve } from "./server.js";

/** Takes no task, and has one turn for two steps before it asks for an approval. */
const CHORES = {
  name: "chores",
  agents: { writer: { command: "cat >> NOTES.md" } },
  limits: { attempts: 1 },
  structure: { roles: { writer: { agentType: "writer" } } },
  workflow: {
    steps: [
      { type: "assign", role: "writer", task: "Note the prices" },
      { type: "assign", role: "writer", task: "Note the shipping" },
      { type: "approve", approver: "human" },
    ],
  },
};

it("takes a lead from an empty store to pull requests, through a crash of the server", {
  timeout: 600_000,
}, async (context) => {
  needs(context, "chromium", "gh");
  const { root, chart } = createShop();
  const github = await startGitHub(root, [
    { number: 12, title: TASKS.floor, body: "A coupon of 120% gave a price of -2.00.", labels: ["agents"] },
  ]);
  writeFiles(dirname(root), { "chores.yaml": JSON.stringify(CHORES) });
  for (const file of [chart, join(dirname(root), "chores.yaml")])
    await credence(["register", "chart", file], { cwd: root });
  const { token } = (await credence(["token", "create", "lead", "--role", "admin", "--json"])).json();
  let server = await serve(root, { env: github.env });
  const browser = await launchChromium();
  context.onTestFinished(
    async () => void (await Promise.all([browser.close(), server.stop(), github.stop()])),
  );
  const api = client({ ...server, token });
  const { page, trouble } = await openApp(browser, { ...server, token });

  const see = (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).last().click();
  const follow = (name: string) =>
    page.locator(".sheet").getByRole("link", { name, exact: true }).first().click();
  const reading = (name: string) => page.getByRole("heading", { level: 2, name }).waitFor();
  const choose = (title: string) =>
    page
      .locator(".rows a", { hasText: title })
      .first()
      .click()
      .then(() => reading(title));
  const search = async (words: string, titles: string[]) => {
    await page.getByRole("searchbox").fill(words);
    await eventually(async () => [...new Set(await page.locator(".rows .title").allTextContents())]).toEqual(
      titles,
    );
  };
  const expectSound = async () => {
    const desk = page.viewportSize();
    expect(await axeFindings(page)).toEqual([]);
    await page.setViewportSize(PHONE.viewport);
    const tooWide =
      "[...document.querySelectorAll('html, main, .sheet, dialog')].some((box) => box.scrollWidth > box.clientWidth)";
    expect(await page.evaluate(tooWide)).toBe(false);
    await page.setViewportSize(desk);
  };

  // A list of tasks, whose draft outlasts a reload.
  await goTo(page, "Runs");
  await press("New run");
  await press("A list");
  await page.getByLabel("Tasks").fill(`- ${TASKS.rounding}\n- [x] Done already\n- ${TASKS.threshold}`);
  await page.reload();
  await press("New run");
  await page.getByLabel(/^Chart/).selectOption("fix");
  await expectSound();
  await press("Start");
  await see("Started 2 runs.");

  // An issue, after an error that says what to do.
  await press("New run");
  await press("GitHub issues");
  await page.getByLabel(/^Chart/).selectOption("fix");
  await page.getByLabel("Issues").fill("twelve");
  await press("Start");
  await see('"twelve" is no issue. Give its number or its address.');
  await page.getByLabel("Issues").fill("12");
  await page.getByLabel("open a pull request").check();
  await press("Start");
  await page.getByRole("link", { name: "Pull request" }).waitFor();
  await expectSound();

  // Guidance is kept while one looks at another item.
  await goTo(page, "Inbox");
  await choose(TASKS.threshold);
  await page.getByLabel("Guidance").fill("It is 5000 cents");
  await choose(TASKS.rounding);
  await page.reload();
  await choose(TASKS.threshold);
  expect(await page.getByLabel("Guidance").inputValue()).toBe("It is 5000 cents");
  await see("assert.equal(shipping(4999), 495)");
  await expectSound();

  // Typing into the void answers nothing, and a stray key can be taken back.
  await page.evaluate("document.activeElement.blur()");
  await page.keyboard.type("what a bore");
  await page.waitForTimeout(1100);
  expect((await api.get("/inbox?held=true")).body).toEqual([]);
  await page.keyboard.press("a");
  await see("Approved:");
  await page.keyboard.press("u");
  await eventually(async () => (await api.get("/inbox?held=false")).body.length).toBe(2);
  await reading(TASKS.threshold);
  await eventually(() => page.getByLabel("Guidance").inputValue()).toBe("It is 5000 cents");
  await follow("Run");
  await press("Pause");
  await see("It was paused by lead.");

  // One screen settles the other item. The server dies while it holds the answer.
  await goTo(page, "Inbox");
  await choose(TASKS.rounding);
  await press("Allow this kind here from now on");
  await page.getByLabel("Why it is fine").fill("These tests are being rewritten");
  await expectSound();
  await press("Allow");
  await see("Saved to credence.yaml");
  expect(readFileSync(join(root, "credence.yaml"), "utf8")).toMatch(
    /allow:\n +- kind: assertion-weakened\n +path: test\/pricing.test.js\n +reason: These/,
  );
  await press(/^Approve/);
  await see("Approved:");
  await server.stop("SIGKILL");
  await see("Reconnecting");
  server = await serve(root, { env: github.env, args: ["--port", new URL(server.url).port] });
  await see("Live");
  await search("lead storefront cents", [TASKS.rounding]);
  await choose(TASKS.rounding);
  await follow("Decision");
  await see("Outcome: good. lead approved it");
  await page.locator(".line.added").first().waitFor();
  await expectSound();
  await follow("Run");
  await press("Open a pull request");
  await press("Push and open");
  await page.getByRole("link", { name: "Pull request" }).waitFor();
  expect(github.state.pulls.map(({ body }) => body)).toEqual([
    expect.stringMatching(/^Closes \S+\/12\n.*What nobody checked/s),
    expect.stringMatching(/Fault that stands.*lead approved/s),
  ]);
  expect(git(github.remote, "show", `${github.state.pulls[1].headRefName}:src/pricing.js`)).toContain(
    "Math.round",
  );

  // The paused run has outlasted the crash.
  await search("storefront shipping", [TASKS.threshold]);
  await choose(TASKS.threshold);
  await press("Resume");
  await see("resumed by lead");
  await page.getByRole("searchbox").fill("");

  // A chart that takes no task, stops at its limit, and asks for an approval.
  await press("New run");
  await page.getByLabel(/^Chart/).selectOption("chores");
  await page.getByLabel("Task").fill("Write the notes");
  await press("Start");
  await see("so no agent is told of it");
  await see("reached its limit of 1 attempt.");
  await see("-partial-");
  await press("Resume");
  await page.getByLabel("New limit").fill("1");
  await press("Resume");
  await see("Give a limit above 1.");
  await expectSound();
  await page.getByLabel("New limit").fill("2");
  await press("Resume");
  await follow("Answer in the inbox");
  await page.locator(".line.added", { hasText: "Note the shipping" }).waitFor();
  await page.locator(".checks li", { hasText: "diff" }).waitFor();
  await follow("Run");
  await press("Stop");
  await press("Stop the run");
  await see("It was cancelled.");
  const [{ branch }] = (await api.get("/runs?text=notes")).body;
  expect(git(root, "show", `${branch}:NOTES.md`)).toMatch(/prices.*shipping/s);

  await goTo(page, "Decisions");
  await search("architect lead", [TASKS.rounding]);
  await page.goto(`${server.url}/#/runs/run_gone`);
  await see('There is no run "run_gone". It may have been removed. Choose another from the list.');

  // Three of five pieces of work were put to a person, and the supervisor had a hand in two.
  expect((await api.get("/inbox?status=all")).body).toHaveLength(3);
  await goTo(page, "Insight");
  await page.locator(".tile", { hasText: "Needed a person" }).getByText("3 of 5").waitFor();
  await press("Roles");
  expect(
    await page
      .getByRole("row", { name: /^architect/ })
      .getByRole("cell")
      .first()
      .textContent(),
  ).toBe("2");
  await expectSound();
  expect(trouble).toEqual([]);
});
