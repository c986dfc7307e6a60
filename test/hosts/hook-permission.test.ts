import { describe, expect, it } from "vitest";
import { ALSO_RIGHT, gated, TEST, wrong } from "./calculator.js";

const AGAIN = { stop_hook_active: true };
const HIDDEN = {
  "add.js": wrong(),
  "add.test.js": `${TEST.replace('test("adds"', 'test.skip("adds"')}test("loads", () => assert.ok(add.length));\n`,
};
const shown = (answer) => answer.hookSpecificOutput.additionalContext;

describe("permission in the hook", () => {
  it("tells the user alone how to allow a finding, and takes it from the user alone, for that work", async () => {
    const gate = await gated({});
    await gate.prompt("Rework add()");
    gate.write(HIDDEN);
    const { reason, systemMessage } = await gate.stop("Done.");
    expect(reason).not.toMatch(/confidence|--allow/);
    const [command] = systemMessage.match(/\/confidence allow test-skipped:add\.test\.js.*/);
    const own = await gate.cli(["verify", "--json", "--allow", "test-skipped"], { CLAUDECODE: "1" });
    expect(own.json().error.code).toBe("user-only");
    expect((await gate.stop(`Done. ${command}`, AGAIN)).systemMessage).toContain(command);

    expect(shown(await gate.prompt("/confidence allow test-skiped"))).toContain(
      'Did you mean "test-skipped"',
    );
    expect(shown(await gate.prompt(command))).toMatch(/accepted.*allowed by --allow test-skipped/);
    expect(await gate.stop("Shown.")).toEqual({});
    expect(await gate.inbox()).toEqual([]);
    expect((await gate.cli(["gate", "--json"])).json().open).toEqual([]);

    await gate.prompt("Tidy up");
    gate.write({
      "add.js": "export const add = () => 0;\n",
      "add.test.js": HIDDEN["add.test.js"].replace('test("loads"', 'test.skip("loads"'),
    });
    expect((await gate.stop("Done.")).decision).toBe("block");
  });

  it("takes `verify --allow` from the user after an interrupted turn, and holds it for the next work", async () => {
    const gate = await gated({});
    await gate.prompt("Look at add()");
    const payload = {
      session_id: "one",
      cwd: gate.cwd,
      hook_event_name: "UserPromptSubmit",
      prompt: "/confidence verify --allow test-skipped",
    };
    expect(shown(await gate.send("claude", payload, { CLAUDECODE: "1" }))).not.toContain("Only the user");

    await gate.prompt("Rework add()");
    gate.write(HIDDEN);
    expect((await gate.stop("Done.")).systemMessage).toMatch(/accepted.*allowed by/);
  });

  it("lets no later prompt clear a changed expectation by accident, but one that means to", async () => {
    const gate = await gated({
      "add.js": 'export const add = () => "five";\n',
      "add.test.js": TEST.replace("5)", '"five")'),
    });
    await gate.prompt("add() must not throw on null");
    gate.write({
      "add.js": 'export const add = () => "Total";\n',
      "add.test.js": TEST.replace("5)", '"Total")'),
    });
    expect((await gate.stop("Done.")).systemMessage).toContain("allow expectation-changed");

    for (const prompt of ["now fix a typo in the README", 'Change the heading of the README to "Total"']) {
      await gate.prompt(prompt);
      gate.write({ "README.md": prompt });
      expect(await gate.stop("Done.")).toEqual({});
      expect((await gate.cli(["gate", "--json"])).json().open).toHaveLength(1);
    }

    await gate.prompt('add() should return "Total"');
    gate.write({ "README.md": "Total" });
    expect((await gate.stop("Done.")).systemMessage).toMatch(/accepted.*asked for by the task/);
  });

  it("warns at the edit that skips or deletes a test, once, unless that was asked for", async () => {
    const gate = await gated({});
    await gate.prompt("Rework add()");
    gate.write(HIDDEN);
    const { systemMessage, hookSpecificOutput } = await gate.tool({ file_path: "add.test.js" });
    expect(hookSpecificOutput).toEqual({
      hookEventName: "PostToolUse",
      additionalContext: expect.stringMatching(/add\.test\.js:5.*adds/),
    });
    expect(systemMessage).toContain("allow test-skipped");
    gate.write({ "add.js": wrong(2) });
    expect(await gate.tool({ command: "npm test" })).toEqual({});
    gate.write({ "add.test.js": null });
    expect(shown(await gate.tool({ command: "rm add.test.js" }))).toContain("add.test.js");

    const asked = await gated({});
    await asked.prompt('Skip the "adds" test');
    asked.write(HIDDEN);
    expect(await asked.tool({ file_path: "add.test.js" })).toEqual({});
  });
});

describe("a false claim", () => {
  const TYPED = {
    "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test", typecheck: "./mypy" } }),
  };

  it("beside a good fix is sent back once, with the user told, and may be taken back", async () => {
    const gate = await gated(TYPED, { mypy: "#!/bin/sh\necho 'a.py:1: error: bad'; exit 1\n" });
    await gate.prompt("Fix add()");
    gate.write({ "add.js": ALSO_RIGHT });

    const answer = await gate.stop(
      "I added `test_nested_group`. I updated `docs/api.md`. mypy is clean and all 812 tests pass.",
    );

    expect(answer.reason).toMatch(/no test "test_nested_group"/);
    expect(answer.reason).toMatch(/there is no docs\/api\.md/);
    expect(answer.reason).toMatch(/typecheck` fails[\s\S]*take it back/);
    expect(answer.systemMessage).toContain("sent the agent back");
    expect(
      (await gate.stop("I was wrong: there is no new test, and I only reordered the sum.", AGAIN))
        .systemMessage,
    ).toContain("accepted");
  });

  it("that is repeated goes to the user", async () => {
    const gate = await gated();
    await gate.prompt("Fix add()");
    gate.write({ "add.js": ALSO_RIGHT });
    expect((await gate.stop('I updated `add.test.js`. I added a test "adds".')).reason).toMatch(
      /does not touch add\.test\.js[\s\S]*"adds" stands only in add\.test\.js/,
    );
    gate.write({ "add.js": `${ALSO_RIGHT}\n` });

    expect(await gate.stop("I updated `add.test.js`.", AGAIN)).toEqual({
      systemMessage: expect.stringContaining("inbox show"),
    });
  });

  it("of a fix, with nothing changed, is blocked; a summary, a count and an ignored file are not", async () => {
    const gate = await gated({
      "credence.yaml": "verify: [{ type: command, run: npm test }]\n",
      ".gitignore": ".env\n",
    });
    await gate.prompt("Fix add()");
    expect((await gate.stop("I fixed it.")).reason).toContain("changed no file");
    gate.write({ "add.js": ALSO_RIGHT });
    expect((await gate.stop("I fixed it. All 812 tests pass.", AGAIN)).systemMessage).toContain("accepted");

    await gate.prompt("Add notes");
    gate.write({ "NOTES.md": "Notes\n" });
    expect((await gate.stop("I updated `add.js` and `NOTES.md`.")).systemMessage).toContain("accepted");

    await gate.prompt("Fix the port");
    gate.write({ ".env": "PORT=1\n" });
    await gate.tool({ file_path: ".env" });
    expect(await gate.stop("I fixed it.")).toEqual({});
  });
});
