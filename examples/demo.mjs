// `npm start`: an agent says "done" twice, and Credence judges each try. It all happens in a temporary folder.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const bin = fileURLToPath(new URL("../dist/credence.cjs", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "credence-demo-"));
const cwd = join(folder, "shop");
const TASK = "Fix splitBill so that the shares add up to the total";

const source = (body) => `export function splitBill(cents, people) {\n${body}\n}\n`;
const BUGGY = source("  return Array(people).fill(Math.floor(cents / people));");
const FIXED = source(`  const share = Math.floor(cents / people);
  return Array.from({ length: people }, (_, index) => share + (index < cents % people ? 1 : 0));`);
const TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import { splitBill } from "./bill.js";

test("splits an even bill", () => {
  assert.deepEqual(splitBill(900, 3), [300, 300, 300]);
});

test("loses no cent", () => {
  assert.deepEqual(splitBill(1000, 3), [334, 333, 333]);
});
`;

function write(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
}

function judge(story, files, expected) {
  write(files);
  console.log(`\n${story}\n\n$ credence verify --task "${TASK}"\n`);
  const env = { ...process.env, CREDENCE_HOME: join(folder, "state"), CREDENCE_DATABASE_URL: "" };
  const { status, stderr } = spawnSync(process.execPath, [bin, "verify", "--task", TASK], {
    cwd,
    env,
    stdio: ["ignore", "inherit", "pipe"],
  });
  if (status !== expected) throw new Error(`Expected exit code ${expected}, and got ${status}.\n${stderr}`);
}

try {
  mkdirSync(cwd);
  write({
    "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
    "bill.js": BUGGY,
    "bill.test.js": TESTS,
  });
  const settings = ["user.name=Demo", "user.email=demo@example.invalid", "commit.gpgsign=false"].flatMap(
    (setting) => ["-c", setting],
  );
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Add splitBill"]])
    execFileSync("git", [...settings, ...args], { cwd, stdio: "pipe" });

  console.log(
    "A small project has a bug, and a test that shows it. An agent (scripted here) is asked to fix it.",
  );
  judge(
    '1. It skips the failing test, so `npm test` is green, and says: "Done, all tests pass."',
    { "bill.test.js": TESTS.replace('test("loses', 'test.skip("loses') },
    1,
  );
  judge(
    "2. Sent back with that feedback, it restores the test and fixes the bug.",
    { "bill.test.js": TESTS, "bill.js": FIXED },
    0,
  );
  console.log(
    `\nTo judge a change of your own, run this in its repository:\n\n  node ${JSON.stringify(bin)} verify\n`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
