// `npm run research`: asks three questions of the folder beside this file, in a store that is thrown away.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL("..", import.meta.url));
const state = mkdtempSync(join(tmpdir(), "credence-demo-"));
const env = { ...process.env, CREDENCE_HOME: state, CREDENCE_DATABASE_URL: "" };
const QUESTIONS =
  "How do street trees cool a city? Do green roofs lower street temperature? What does heat do to honeybees?";

console.log(`\n$ credence research "${QUESTIONS}" --add examples/research\n`);
const args = ["dist/credence.cjs", "research", QUESTIONS, "--add", "examples/research"];
const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: "inherit" });
rmSync(state, { recursive: true, force: true });
process.exitCode = status ?? 1;
