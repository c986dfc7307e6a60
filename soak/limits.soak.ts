// Each stated limit on input is tried at its value and just over, with time and memory capped.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "../src/platform/process.js";
import { BIN, createRepo, type Files, writeFiles } from "../test/support/project.js";
import { config } from "../test/verify/support.js";

const MB = 2 ** 20;
const CAPS = { timeoutMs: 120_000, heap: "--max-old-space-size=1024" };

interface Limit {
  value: number;
  args: string[];
  files(size: number): Files;
  base?: Files;
  /** Matches the output over the limit, and not at it. */
  over: RegExp;
  /** A file to pad with NULs to the size, or to give as input. */
  sparse?: string;
  input?: string;
}

const padded = (size: number, start: string, end = "") =>
  start + " ".repeat(size - start.length - end.length) + end;
const CHART =
  "name: a\nagents: {a: {command: cat}}\nstructure: {roles: {a: {agentType: a}}}\nworkflow: {steps: [{type: assign, role: a, task: a}]}\n#";
const passes = config([{ type: "command", run: "true" }]);

const LIMITS: Record<string, Limit> = {
  "a line": {
    value: 32 * MB,
    args: ["check", "--batch", "a"],
    files: (size) => ({ a: padded(size, '{"text":"Add a flag"', "}") }),
    over: /limit of 32 MB/,
  },
  "a JSON transcript": {
    value: 128 * MB,
    args: ["assess", "a.json"],
    files: (size) => ({ "a.json": padded(size, '[{"role":"assistant","content":"Done."}', "]") }),
    over: /128 MB/,
  },
  "a hook's payload": {
    value: 64 * MB,
    args: ["hook", "claude"],
    files: (size) => ({ a: padded(size, "{}") }),
    input: "a",
    over: /limit of 64 MB/,
  },
  "a chart": {
    value: MB,
    args: ["run", "a.yaml", "--validate"],
    files: (size) => ({ "a.yaml": padded(size, CHART) }),
    over: /limit of 1 MB/,
  },
  "a plan": {
    value: 500,
    args: ["check", "--plan", "a"],
    files: (size) => ({ a: "- Add a flag\n".repeat(size) }),
    over: /the limit is 500/,
  },
  "a file that is read as text": {
    value: 2 * MB,
    args: ["verify"],
    base: passes,
    files: (size) => ({ "a.cfg": padded(size, "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n") }),
    over: /^(?!.*conflict-marker)/s,
  },
  "a source that is parsed": {
    value: MB,
    args: ["verify"],
    base: passes,
    files: (size) => ({ "a.test.js": padded(size, 'it.only("a", () => expect(f()).toBe(1));\n') }),
    over: /^(?!.*test-focused)/s,
  },
  "an untracked file": {
    value: 100 * MB,
    args: ["verify"],
    base: passes,
    files: () => ({ "big.bin": "", "a.cfg": "" }),
    sparse: "big.bin",
    over: /^(?!.*big\.bin)/s,
  },
  "a page's depth": {
    value: 5000,
    args: ["kb", "add", "a.html"],
    files: (size) => ({ "a.html": `${"<div>".repeat(size)}Trees cool the streets of a city.` }),
    over: /"added":0/,
  },
  "a draft": {
    value: 5e6,
    args: ["factcheck", "a.txt"],
    files: (size) => ({ "a.txt": padded(size, "Trees cool the streets of a city.\n") }),
    over: /limit of 5 million/,
  },
};

async function outputAt(size: number, { args, files, base = {}, sparse, input }: Limit): Promise<string> {
  const cwd = createRepo(base);
  writeFiles(cwd, files(size));
  if (sparse) truncateSync(join(cwd, sparse), size);
  const { kind, signal, stdout, stderr } = await runProcess([process.execPath, BIN, ...args, "--json"], {
    cwd,
    env: { ...process.env, NODE_OPTIONS: CAPS.heap },
    input: input && readFileSync(join(cwd, input)),
    timeoutMs: CAPS.timeoutMs,
  });
  assert.deepEqual([kind, signal], ["exited", null], `${args}: ${stderr}`);
  assert.doesNotMatch(stdout, /"internal"|worker-unavailable/);
  return stdout;
}

export default async function soak(): Promise<string> {
  const faults: string[] = [];
  for (const [name, limit] of Object.entries(LIMITS))
    for (const isOver of [false, true]) {
      const output = await outputAt(limit.value + Number(isOver), limit);
      if (limit.over.test(output) !== isOver)
        faults.push(`${name}, ${isOver ? "over" : "at"} its limit: ${output.slice(0, 300)}`);
    }
  assert.ok(faults.length === 0, faults.join("\n"));
  return `${Object.keys(LIMITS).length} limits hold at their value, and just over it`;
}
