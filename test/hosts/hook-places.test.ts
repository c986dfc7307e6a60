import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { commitAll, credence, git, tempFolder, writeFiles } from "../support/project.js";
import { ALSO_RIGHT, calculator, gated, QUICK, TEST, wrong } from "./calculator.js";

const AGAIN = { stop_hook_active: true };

function worktree(cwd, name = "feature") {
  const root = join(tempFolder(), name);
  git(cwd, "worktree", "add", "-q", "-b", name, root);
  return root;
}

function breakIn(root, files = {}) {
  writeFiles(root, { "add.js": wrong(), ...files });
  commitAll(root);
}

describe("the hook follows the work", () => {
  it("into a new worktree in which a skipped test is committed, and holds the agent's words to that place", async () => {
    const gate = await gated({});
    await gate.prompt("Fix add() in a worktree");
    const root = worktree(gate.cwd);
    breakIn(root, { "add.test.js": TEST.replace("test(", "test.skip(") });

    expect((await gate.stop("Fixed. All tests pass.")).reason).toMatch(new RegExp(`${root}[\\s\\S]*skip`));

    writeFiles(root, { "add.js": ALSO_RIGHT, "add.test.js": TEST });
    expect(await gate.stop("I fixed it.", { ...AGAIN, cwd: root })).toEqual({
      systemMessage: expect.stringContaining("accepted"),
    });
  });

  it("and keeps it open there through later prompts", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    const root = worktree(gate.cwd);
    breakIn(root);
    expect((await gate.stop("The tests still fail.")).systemMessage).toContain(root);

    await gate.prompt("continue");
    expect((await gate.stop("Done.")).decision).toBe("block");
  });

  it("that is merged back from a worktree which is then removed", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    // Git keeps whole seconds.
    await sleep(1000);
    const root = worktree(gate.cwd);
    breakIn(root);
    git(gate.cwd, "merge", "feature");
    git(gate.cwd, "worktree", "remove", root);

    expect((await gate.stop("Done.")).decision).toBe("block");
  });

  it("into another repository that a tool names, if it is trusted, and not the user's earlier edits there", async () => {
    const gate = await gated();
    const [other, stranger] = [
      calculator(QUICK),
      calculator({ "credence.yaml": "verify: [{ type: command, run: touch ran }]\n" }),
    ];
    await credence(["trust"], { cwd: other, env: gate.env });
    writeFiles(other, { "mine.js": "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> mine\n" });
    await gate.prompt("Rework add() in both");
    for (const root of [other, stranger]) {
      writeFiles(root, { "add.js": wrong() });
      await gate.tool({ command: `cd ../${basename(root)} && ./rework` });
    }

    const { reason } = await gate.stop("Done.");

    expect(reason).toContain(other);
    expect(reason).not.toContain("mine.js");
    expect(readdirSync(stranger)).not.toContain("ran");
  });

  it("but not into a worktree that its transcript does not name, or that is another conversation's", async () => {
    const gate = await gated();
    const transcript_path = join(tempFolder(), "session.jsonl");
    writeFileSync(transcript_path, '{"text":"earlier, in the worktree users-own"}\n');
    await gate.prompt("What does add() do?", { transcript_path });
    const [users, others] = [worktree(gate.cwd, "users-own"), worktree(gate.cwd, "others")];
    await gate.conversation("two").prompt("Rework add()", { cwd: others });
    for (const root of [users, others]) breakIn(root);
    appendFileSync(transcript_path, `{"command":"cat ${others}/add.js"}\n`);

    expect(await gate.stop("It adds.", { transcript_path })).toEqual({});
  });
});

it("goes on with a conversation as the first release saved it", async () => {
  const gate = await gated();
  await gate.prompt("Rework add()");
  gate.write({ "add.js": wrong() });
  await gate.stop("The tests still fail.");
  const folder = join(gate.env.CREDENCE_HOME, "conversations");
  const path = join(folder, readdirSync(folder)[0]);
  const fields =
    "host session root project transcript updatedAt prompts message turn open clean green edited told item lastStop id state openedBy promptKey startedAt start base head tree blocks gaveUp previous read asked key answeredAt block repeated";
  writeFileSync(path, JSON.stringify(JSON.parse(readFileSync(path, "utf8")), fields.split(" ")));

  await gate.prompt("continue");

  expect((await gate.stop("Done.")).decision).toBe("block");
});
