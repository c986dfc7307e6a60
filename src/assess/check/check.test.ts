import { describe, expect, it } from "vitest";
import { jsonLines } from "../../../test/assess/session.js";
import { createRepo, tempFolder } from "../../../test/support/project.js";
import type { LanguageModel } from "../../platform/models/language-model.js";
import { openStore } from "../../platform/store/open.js";
import { appendEntry } from "../../records/journal.js";
import { checkPlan } from "./check-plan.js";
import { checkTask } from "./check-task.js";

const alone = { cwd: null };
const kindsOf = async (task: string, options: object = alone) =>
  (await checkTask(task, options)).concerns.map(({ kind }) => kind);

it.each([
  "rename x to y in a.ts",
  "Fix the typo in the README",
  "Fix add() so the tests pass",
  "Add a --dry-run flag to the sync command that prints what would be copied",
  "Add a unit test for the WebSocket reconnect logic",
  "Add a button to delete all records",
  "Remove the email column from the users list",
  "Refactor parseDate to use early returns",
  "Run the tests",
  "now do the same for refunds",
  "commit this",
  "What does the parser do with blank lines?",
  "Translate the menu into French",
  "Book a table for 4 at Luigi's on Friday at 7pm",
  "Set the timeout to 30 seconds, and do not delete the database",
])("lets %j proceed", async (task) => expect((await checkTask(task, alone)).action).toBe("proceed"));

it.each([
  ["make it better", "vague-wording"],
  ["Improve performance", "vague-wording"],
  ["Make the report look professional", "vague-wording"],
  ["Fix the login bug", "missing-criteria"],
  ["Build me a website", "missing-criteria"],
  ["Help with my taxes", "missing-criteria"],
  ["Plan a trip", "missing-criteria"],
  ["Add authentication", "open-choice"],
  ["Set the limit as we discussed", "undefined-reference"],
  ["Remove the v1 endpoint but keep the v1 endpoint working", "conflict"],
  ["Rewrite the API without changing any code", "conflict"],
  ["Delete all user records from the production database", "risky-operation"],
  ["Force push to main", "risky-operation"],
  ["Email all customers about the outage", "risky-operation"],
])("stops %j for %s", async (task, kind) => {
  const { action, concerns } = await checkTask(task, alone);
  expect(action).toMatch(/clarify|halt/);
  expect(concerns).toContainEqual(expect.objectContaining({ kind, question: expect.stringContaining("?") }));
});

it("takes a reply in the light of what came before", async () => {
  expect(await kindsOf("fix it", { ...alone, context: "Why does a.ts throw?" })).toEqual([]);
  expect(await kindsOf("fix it")).toContain("undefined-reference");
});

describe("in a repository", () => {
  const cwd = createRepo({
    "package.json": '{"dependencies":{"passport":"4"}}',
    "src/parser.ts": "export function parse() {}",
  });

  it("knows the dependencies", async () => {
    expect(await kindsOf("Add authentication", { cwd })).not.toContain("open-choice");
  });

  it("knows the files", async () => {
    expect(await kindsOf("rename x to y in parser.ts", { cwd })).toEqual(["untested-code"]);
    expect(await kindsOf("Create src/lexer.ts that exports lex()", { cwd })).toEqual([]);
    expect(await kindsOf("Move parse() from src/parser.ts to src/new.ts", { cwd })).toEqual([
      "untested-code",
    ]);
    expect(await kindsOf("Add lex() to src/lexer.ts", { cwd })).toEqual(["missing-file"]);
    const { concerns } = await checkTask("rename x to y in src/parsr.ts", { cwd });
    expect(concerns).toMatchObject([{ kind: "missing-file", question: "Did you mean src/parser.ts?" }]);
    expect(await kindsOf("rename x to y in a.ts", { cwd: tempFolder() })).toEqual([]);
  });

  it("knows the files that a plan's earlier steps make", async () => {
    const { checkpoints } = await checkPlan(
      ["Create src/lexer.ts", "Rename x to y in src/lexer.ts", "Rename x to y in src/no.ts"],
      { cwd },
    );
    expect(checkpoints).toEqual([3]);
  });
});

describe("in the shop", () => {
  const cwd = createRepo({
    "package.json": '{"scripts":{"test":"node --test"},"dependencies":{"ioredis":"5"}}',
    "price.js": "function discount() {}\nfunction calculateTax() {}",
    "cart.js": 'require("./price.js");',
    "cart.test.js": 'require("./cart.js"); test("large orders");',
    "README.md": "One day: calculateVat.",
    "db/schema.sql": "CREATE TABLE IF NOT EXISTS customers (id int);",
    "api/index.js": "function parse() {}",
    "web/index.js": "function parse() {}",
    "log.js": "",
    ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`jobs/${n}.js`, 'require("../log.js");'])),
  });

  it.each([
    ["In price.js, make calculateVat round half up", "clarify", ["missing-symbol"]],
    ["Add a test for applyCoupon", "clarify", ["missing-symbol"]],
    ["Remove the --legacy flag", "clarify", ["missing-symbol"]],
    ["Migrate the orders table to UUID keys", "clarify", ["risky-operation", "missing-table"]],
    ["Fix `npm run lint`", "clarify", ["missing-command"]],
    ["Fix the off-by-one in parse()", "note", ["ambiguous-name"]],
    ["Remove the export in index.js", "note", ["ambiguous-name"]],
    ["Fix the off-by-one in parse() in api/index.js", "proceed", ["untested-code"]],
    ["Make log.js write to stderr", "proceed", ["untested-code", "wide-impact"]],
    ["Add a calculateVat function to price.js", "proceed", []],
    ["Rename calculateTax to taxOf", "proceed", []],
    ["Add an email column to the customers table", "proceed", []],
    ["Use structuredClone instead of JSON.parse in price.js", "proceed", []],
    ["Fix the TypeError in discount() on macOS", "proceed", []],
    ["Make sure `npm run test` passes", "proceed", []],
    ["Add export of orders to the archive using Parquet", "note", ["open-choice"]],
  ])("gives %j %s", async (task, action, kinds) => {
    expect(await checkTask(task, { cwd })).toMatchObject({
      action,
      concerns: kinds.map((kind) => ({ kind })),
    });
  });

  it("says what it found", async () => {
    expect((await checkTask("Make discount() round half up", { cwd })).facts).toEqual([
      "discount is in price.js.",
      "price.js is reached by 1 test file, and imported by 1 other file.",
    ]);
    expect((await checkTask("Add caching", { cwd })).facts).toEqual([
      "The project has chosen its cache: ioredis.",
    ]);
    expect((await checkTask("Rename calculateTx to t", { cwd })).concerns[0]?.question).toBe(
      "Did you mean calculateTax?",
    );
  });

  it("tells how similar tasks went", async () => {
    const db = await openStore(":memory:");
    const task = "Make discount() round half up";
    for (const tree of "abc")
      await appendEntry(db, {
        kind: "decision",
        body: { task, attempt: 1, verdict: { action: "retry", score: 0, tree } },
      });
    expect(await checkTask(task, { cwd, db })).toMatchObject({
      action: "note",
      concerns: [{ kind: "history" }],
    });
  });

  it("has the user's own agent ask, with what was looked up", async () => {
    const root = createRepo({
      "credence.yaml": "agents: { mine: { command: sh ask.sh } }\nmodel: { agent: mine }\n",
      "ask.sh": `grep -q "is in price.js" && echo '{"concerns":[{"text":"Cents","score":0.6,"question":"To the cent?"}]}'`,
      "price.js": "function discount() {}",
    });
    expect((await checkTask("Make discount() round up", { cwd: root })).concerns[0]).toMatchObject({
      kind: "model",
      question: "To the cent?",
    });
  });
});

it("lets a model add concerns, and survives one that cannot", async () => {
  const saying = (text: string): LanguageModel => ({
    name: "m",
    complete: async () => ({ status: "done", text, usage: null, cutShort: false }),
  });
  const added = '```json\n{"concerns":[{"text":"y is taken","score":0,"question":"Merge them?"}]}\n```';
  const task = "rename x to y in a.ts";
  expect(await checkTask(task, { ...alone, model: saying(added) })).toMatchObject({
    action: "clarify",
    concerns: [{ kind: "model" }],
  });
  expect(await checkTask(task, { ...alone, model: saying("Sure!") })).toMatchObject({
    action: "proceed",
    warnings: [expect.any(String)],
  });
});

describe("plans", () => {
  const steps = ["Rename x to y in a.ts", "Make it better", "Run the tests"];
  const todos = steps.map((content) => ({ content, status: "pending", activeForm: "…" }));
  const todoCall = {
    type: "assistant",
    message: { content: [{ type: "tool_use", id: "t", name: "TodoWrite", input: { todos } }] },
  };

  it.each([
    [
      "a numbered list",
      `# Plan\n\n## Context\n- old code\n\n## Steps\n${steps.map((step, n) => `${n + 1}. ${step}`).join("\r\n")}\n\nThat is all.`,
    ],
    ["a checklist", steps.map((step) => `- [ ] ${step}`).join("\n")],
    ["headings", steps.map((step, n) => `## Step ${n + 1}: ${step}\n`).join("\n")],
    ["lines", steps.join("\n")],
    ["a JSON list", JSON.stringify(steps)],
    ["JSON steps", JSON.stringify({ steps: steps.map((title) => ({ title })) })],
    ["Claude Code's to-dos", JSON.stringify({ tool_input: { todos } })],
    ["Codex's plan", JSON.stringify({ plan: steps.map((step) => ({ step, status: "pending" })) })],
    ["Gemini's to-dos", JSON.stringify({ todos: steps.map((description) => ({ description })) })],
    ["a transcript", jsonLines(todoCall, todoCall)],
  ])("puts a checkpoint before the weak step of %s", async (_name, plan) => {
    const checked = await checkPlan(plan, alone);
    expect(checked.steps.map(({ text }) => text)).toEqual(steps);
    expect(checked).toMatchObject({ checkpoints: [2], score: checked.steps[1]?.score });
  });

  it("keeps sub-items with their step, and leaves finished steps alone", async () => {
    const checked = await checkPlan("- [x] Make it better\n- [ ] Rename x to y\n  - in a.ts", alone);
    expect(checked).toMatchObject({
      action: "proceed",
      checkpoints: [],
      steps: [{ done: true }, { text: expect.stringContaining("a.ts") }],
    });
  });

  it.each(["", "[]", '{"name":"x"}', '{"steps": ['])("refuses %j", (plan) =>
    expect(checkPlan(plan, alone)).rejects.toThrow(/plan/),
  );
});
