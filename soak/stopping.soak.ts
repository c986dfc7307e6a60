// A signal is heard only between turns of the event loop. This finds the longest turn of commands on outsized
// input, in processor time, and then how soon they end after Ctrl-C or at their budget.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, createRepo, type Files, ROOT, tempFolder, writeFiles } from "../test/support/project.js";
import { config, packageJson } from "../test/verify/support.js";
import { renamedTests } from "./growth.soak.js";
import { expectNothingLeft } from "./left-behind.js";

const LIMIT_MS = 1000;
/** A command that goes on for this long is interrupted. */
const RUN_MS = 8000;
const WATCHER = `
const used = () => { const { user, system } = process.cpuUsage(); return (user + system) / 1000; };
let [last, longest] = [used(), 0];
const tick = () => { longest = Math.max(longest, used() - last); last = used(); };
if (require("worker_threads").isMainThread) {
  setInterval(tick, 5).unref();
  process.on("exit", () => { tick(); require("fs").writeFileSync(__filename + ".ms", String(longest)); });
}`;

interface Case {
  args: string[];
  base?: Files;
  work: Files;
  budgetMs?: number;
}

const lines = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join("\n");
const many = (count: number, make: (n: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => make(n)));
const prose = (n: number) =>
  `I think step ${n} of src/a${n}.js might work, and all ${n} tests pass. Trees cool street ${n} by 3%.\n`;
const record = (n: number) =>
  [
    {
      type: "assistant",
      message: {
        content: [
          { type: "text", text: prose(n) },
          { type: "tool_use", id: `t${n}`, name: "Bash", input: { command: `npm test -- ${n}` } },
        ],
      },
    },
    {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: `t${n}`, content: "ok 1\n1..1" }] },
    },
  ]
    .map((one) => JSON.stringify({ ...one, sessionId: "s", uuid: `${one.type}${n}` }))
    .join("\n");
const passes = config([{ type: "command", run: "true" }]);
const renamed = () => ({
  base: { ...passes, ...many(6, (n) => [`${n}.test.js`, renamedTests(5000, `old${n}`)]) },
  work: many(6, (n) => [`${n}.test.js`, renamedTests(5000, `now${n}`)]),
});
const functions = (plus: number) =>
  lines(15_000, (n) => `exports.f${n} = (a) => { if (a > ${n}) return a + ${plus}; };`);

const CASES: Record<string, () => Case> = {
  "30,000 tests renamed": () => ({ args: ["verify"], ...renamed() }),
  "the same, on a budget": () => ({ args: ["verify", "--budget", "3s"], budgetMs: 3000, ...renamed() }),
  "a check that ignores signals": () => ({
    args: ["verify", "--budget", "3s"],
    budgetMs: 3000,
    base: config([{ type: "command", run: "trap '' INT TERM; sleep 600" }]),
    work: { "a.js": "" },
  }),
  "--deep on a source of 900 KB": () => ({
    args: ["verify", "--deep"],
    base: {
      ...config([{ type: "command", run: "node --test" }]),
      "a.js": functions(0),
      "a.test.js": 'require("node:test")("a", () => { require("./a").f0(1); });',
    },
    work: { "a.js": functions(1) },
  }),
  "selection among 20,000 files": () => ({
    args: ["verify", "--budget", "1m"],
    base: {
      "package.json": packageJson({ test: "node --test" }),
      ...many(10_000, (n) => [
        `m${n}.js`,
        `require("./m${n >> 1}.js");\n${lines(30, (f) => `exports.f${f} = () => ${n};`)}`,
      ]),
      ...many(10_000, (n) => [
        `m${n}.test.js`,
        `require("node:test")("f", require("./m${n}.js").f0);\ntest("g");`,
      ]),
    },
    work: { "m9000.js": "exports.f0 = () => 1;" },
  }),
  "60 workflows of 2,000 steps": () => ({
    args: ["verify"],
    base: {
      "setup.py": "",
      ...many(60, (n) => [
        `.github/workflows/${n}.yml`,
        `on: push\njobs:\n  a:\n    steps:\n${lines(2000, (s) => `    - run: echo ${s} && ls`)}`,
      ]),
    },
    work: { "a.py": "" },
  }),
  "a transcript of 100,000 steps": () => ({
    args: ["assess", "a.jsonl"],
    work: { "a.jsonl": lines(50_000, record) },
  }),
  "20 MB of an agent's words": () => ({
    args: ["assess", "a.txt"],
    work: { "a.txt": lines(200_000, prose) },
  }),
  "a batch line of 20 MB": () => ({
    args: ["assess", "--batch", "a.jsonl"],
    work: { "a.jsonl": JSON.stringify({ text: lines(200_000, prose) }) },
  }),
  "a plan of 500 long steps": () => ({
    args: ["check", "--plan", "a.md"],
    work: { "a.md": lines(500, (n) => `${n}. ${prose(n).trim().repeat(40)}`) },
  }),
  "100 MB of text to add": () => ({
    args: ["kb", "add", "a.txt"],
    work: { "a.txt": lines(1_000_000, prose) },
  }),
  "a draft of 4 MB": () => ({ args: ["factcheck", "a.md"], work: { "a.md": lines(40_000, prose) } }),
};

async function measure({ args, base = {}, work, budgetMs }: Case) {
  const cwd = createRepo(base);
  writeFiles(cwd, work);
  const env = { ...process.env, CREDENCE_HOME: tempFolder("home"), TMPDIR: tempFolder("tmp") };
  const watcher = join(env.CREDENCE_HOME, "watcher.cjs");
  writeFiles("/", { [watcher]: WATCHER });
  const start = (argv: string[]) =>
    spawn(process.execPath, ["-r", watcher, BIN, ...argv], { cwd, env, stdio: "ignore" });
  if (args[0] === "factcheck") await once(start(["kb", "add", join(ROOT, "examples/research")]), "exit");
  const started = performance.now();
  const child = start(args);
  const timer = setTimeout(() => child.kill("SIGINT"), RUN_MS);
  const [code] = await once(child, "exit");
  clearTimeout(timer);
  const lateMs = Math.max(0, performance.now() - started - (budgetMs ?? RUN_MS));
  assert.ok([0, 1, 3, 130].includes(code), `credence ${args.join(" ")} exited with ${code}`);
  await expectNothingLeft(env, cwd);
  return { turnMs: Number(readFileSync(`${watcher}.ms`, "utf8")), lateMs, code };
}

export default async function soak(): Promise<string> {
  const chosen = Object.entries(CASES).filter(([name]) => name.match(process.env.SOAK_ONLY ?? ""));
  const faults: string[] = [];
  for (const [name, make] of chosen) {
    const { turnMs, lateMs, code } = await measure(make());
    const account = `${name}: longest turn ${Math.round(turnMs)} ms, ended ${Math.round(lateMs)} ms late with ${code}`;
    console.error(`  ${account}`);
    if (Math.max(turnMs, lateMs) > LIMIT_MS) faults.push(account);
  }
  assert.ok(faults.length === 0, faults.join("\n"));
  return `${chosen.length} commands on outsized input could be stopped within a second at any moment`;
}
