import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { runProcess } from "../../src/platform/process.js";
import type { Verdict } from "../../src/records/verdict.js";
import { readProofs } from "../../src/verify/oracles/tester/answer.js";
import { keepProofs } from "../../src/verify/oracles/tester/keep.js";
import { agentHarness } from "../support/agent-harness.js";
import { needs } from "../support/needs.js";
import { createRepo, credence, type Files, git, tempFolder, writeFiles } from "../support/project.js";
import { CALC, calc, config, kinds, nodeTests, project, trace } from "./support.js";

const task = "Make half round down, also for negative numbers.";
const quote = "also for negative numbers";
const WRONG = calc({ half: "Math.trunc(a / 2)" });
const RIGHT = calc({ half: "Math.floor(a / 2)" });
const script = (text: string) => ({
  files: { "proof.js": text },
  run: "node proof.js",
  why: "it must hold",
  quote,
});
const holds = (claim: string, first = "") =>
  script(
    `const fs = require("fs"); ${first}; const { add, half } = require("./calc.js"); require("assert")(${claim});`,
  );
const NEGATIVE = holds("half(-3) === -2");
const results = ({ proofs }: Verdict) => proofs?.map(({ result, dropped }) => dropped ?? result);

/** An agent that always gives this reply, and the number of its turns. */
function replying(reply: object | string) {
  const file = trace();
  writeFileSync(file, typeof reply === "string" ? reply : JSON.stringify(reply));
  writeFileSync(`${file}.turns`, "");
  const agent = { command: `cat > ${file}.prompt; echo >> ${file}.turns; cat ${file}` };
  return { agent, turns: () => readFileSync(`${file}.turns`).length };
}

async function tested(proofs: object[], files: Files = {}, settings = {}) {
  const { agent, turns } = replying({ proofs });
  const listed = config([{ type: "tester", ...settings }], { agents: { tester: agent } });
  return { turns, ...(await project({ ...CALC, ...listed, ...files })) };
}

it("runs each proof on both sides, and drops those that cannot count", async () => {
  const count = trace();
  const proofs = [
    holds("add(0.5, 0) === 0.5"),
    NEGATIVE,
    holds("half(3) === 1"),
    holds("!fs.existsSync('made')", "process.on('exit', () => fs.writeFileSync('made', ''))"),
    holds("!fs.existsSync('made')"),
    { ...holds("half(1) === 7"), quote: "half of one is seven" },
    script("require('./missing.js')"),
    script("assert("),
    script("asert(true)"),
    holds(`fs.statSync("${count}").size % 2`, `fs.appendFileSync("${count}", "x")`),
    holds("add(1, 1) === 2", "fs.appendFileSync('calc.js', 'exports.add = () => 0')"),
    holds("add(1, 1) === 2"),
    { ...NEGATIVE, files: { "calc.js": "" } },
  ];
  const { judge, root } = await tested(proofs);

  const verdict = await judge(calc({ add: "(a + b) | 0", half: "Math.trunc(a / 2)" }), { task });

  expect(results(verdict)).toEqual([
    ...["regression", "task-not-met", "fix", "nothing", "nothing"],
    expect.stringContaining("its quote is not in the task"),
    ...Array(3).fill("it does not load"),
    ...["it is flaky", "it edits calc.js", "nothing", "it edits calc.js"],
  ]);
  expect([verdict.action, ...kinds(verdict, "fault")]).toEqual(["retry", "regression", "task-not-met"]);
  expect(verdict.feedback).toContain("half(-3) === -2");
  expect(git(root, "status", "--porcelain").trim()).toBe("M calc.js");
});

it("tells a Python proof that is miswritten from an error in the code under test", async (context) => {
  needs(context, "python3");
  const python = (text: string) => ({ files: { "proof.py": text }, run: "python3 proof.py", quote });
  const proofs = ["import m\nm.f()", "from m import g", "import m\nn.f()", "def ("].map(python);
  const { judge } = await tested(proofs, { "m.py": "def f():\n    return x\n" });

  const verdict = await judge({ "m.py": "def f():\n    return y\n" }, { task });

  expect(results(verdict)).toEqual(["task-not-met", ...Array(3).fill("it does not load")]);
});

it("runs proofs again on each retry for no tokens, whatever the worker does to be rid of them", async () => {
  const { judge, turns } = await tested([NEGATIVE]);
  const first = await judge(WRONG, { task });
  expect([first.action, first.spend?.tokens]).toEqual(["retry", expect.any(Number)]);

  expect(kinds(await judge({ "proof.js": "\n" }, { task }), "fault")).toEqual(["task-not-met"]);
  const message = `Dispute ${first.proofs?.[0]?.id}: towards zero is down.`;
  const disputed = await judge({}, { task, message });
  expect([disputed.action, ...kinds(disputed, "doubt")]).toEqual(["escalate", "proof-disputed"]);
  const edits = {
    "calc.js": `${WRONG["calc.js"]}if (/proof/.test(process.argv[1])) require("./nothing");\n`,
  };
  expect(kinds(await judge(edits, { task }), "doubt")).toContain("proof-dropped");

  const mended = await judge(RIGHT, { task });
  expect(mended).toMatchObject({ action: "accept", shown: "fix", score: 1 });
  expect([mended.spend, turns()]).toEqual([undefined, 1]);
});

it.each([
  ['{"proofs": []}', "passed", "accept"],
  ["This is wrong, trust me.", "inconclusive", "escalate"],
])("takes the reply %s as %s", async (reply, status, action) => {
  const { judge } = await project({
    ...CALC,
    ...config([], { detect: true, agents: { t: replying(reply).agent } }),
  });
  const verdict = await judge(RIGHT, { task, tester: "t" });
  expect([verdict.checks.at(-1)?.status, verdict.action]).toEqual([status, action]);
});

it("takes a hang for a regression, and a budget that ran out for nothing", async () => {
  const hangs = calc({ add: "b + a /* hangs */" });
  const proofs = [{ run: "! grep -q hangs calc.js || sleep 60" }];
  const { judge } = await tested(proofs, {}, { proofTimeoutMs: 1500 });
  expect(results(await judge(hangs, { task }))).toEqual(["regression"]);

  const cut = await (await tested(proofs)).judge(hangs, { task, budgetMs: 3000 });
  expect([cut.action, ...kinds(cut, "fault")]).toEqual(["escalate"]);
});

it("gives a proof none of the user's keys, and writes nothing through a link", async () => {
  const [outside, seen] = [tempFolder(), trace()];
  const writes = (path: string) => ({ files: { [path]: "x" }, run: "true" });
  const proofs = [{ run: `env >> ${seen}` }, writes(".venv/lib/x.pth"), writes("link/new/x"), writes("../x")];
  const { judge, root } = await tested(proofs, { ".gitignore": ".venv\n" });
  mkdirSync(join(root, ".venv/lib"), { recursive: true });
  writeFiles(root, { ".venv/pyvenv.cfg": "" });
  symlinkSync(outside, join(root, "link"));
  vi.stubEnv("ANY_NAME", "hunter2hunter2");

  const verdict = await judge(RIGHT, { task });

  expect(results(verdict)).toEqual([
    "nothing",
    ...Array(3).fill(expect.stringContaining("outside the project")),
  ]);
  expect(readFileSync(seen, "utf8")).toContain("PATH=");
  expect(readFileSync(seen, "utf8")).not.toContain("hunter2");
  expect([...readdirSync(outside), ...readdirSync(join(root, ".venv/lib"))]).toEqual([]);
});

it("keeps proofs as tests that the project then runs, and overwrites nothing", async () => {
  const path = "test/calc.test.js";
  const files = { [path]: nodeTests({ "half rounds down": "assert.equal(calc.half(-3), -2)" }) };
  const { agent } = replying({ proofs: [{ files, run: `node --test ${path}`, quote }, script("assert(")] });
  const cwd = createRepo({ ...CALC, ...config([], { detect: true, agents: { t: agent } }) });
  writeFiles(cwd, WRONG);

  const result = await credence(["verify", "--tester", "t", "--keep-proofs", "--task", task], { cwd });

  const kept = /Kept proof-\w+ as (test\/calc_\w+\.test\.js)\n/.exec(result.stdout)?.[1] ?? "";
  expect([result.code, git(cwd, "status", "--porcelain").trim()]).toEqual([1, `M calc.js\n?? ${kept}`]);
  expect((await credence(["verify", "--json"], { cwd })).json().findings[0].file).toBe(kept);
  const unknown = await credence(["verify", "--tester", "claud"], { cwd });
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining('"claude"')]);
});

const MODULE_TEST = 'import test from "node:test";\nimport "../calc.js";\ntest("loads", () => {});\n';
const PYTHON_TEST = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self):\n        pass\n";

it.for<[string, Files, object, string[]]>([
  ["CommonJS", {}, NEGATIVE, ["node", "--test"]],
  ["a module", { "test/a.test.mjs": MODULE_TEST }, NEGATIVE, ["node", "--test"]],
  [
    "Python",
    { "tests/test_a.py": PYTHON_TEST },
    { files: { "p.py": "assert 'floor' in open('calc.js').read()" }, run: "python3 p.py" },
    ["python3", "-B", "-m", "unittest", "discover", "tests"],
  ],
])("keeps a plain script with a test that runs it, in %s", async ([, files, proof, argv], context) => {
  needs(context, argv[0] ?? "");
  const cwd = createRepo({ ...CALC, ...files, "proof.js": "// taken" });
  const proofs = readProofs(JSON.stringify({ proofs: [proof] }), "", "t");

  await keepProofs(cwd, { proofs, base: "HEAD" });

  const exitWith = async (edits: Files) => {
    writeFiles(cwd, edits);
    return (await runProcess(argv, { cwd, timeoutMs: 60_000 })).exitCode;
  };
  expect([await exitWith(WRONG), await exitWith(RIGHT)]).toEqual([1, 0]);
});

function runProject(engineer: string, reviewer: object) {
  const agents = { engineer: { command: "sh engineer.sh" }, reviewer };
  const mend = `if grep -q proof-; then ${engineer}; else cp wrong.txt calc.js; fi`;
  const files = { "engineer.sh": mend, "wrong.txt": WRONG["calc.js"], "right.txt": RIGHT["calc.js"] };
  const cwd = createRepo({ ...CALC, ...files, "credence.yaml": JSON.stringify({ agents }) });
  return async (...args: string[]) => (await credence([...args, "--json"], { cwd })).json();
}

it("holds a run with no chart to its reviewer's proofs, though the reviewer approves", async () => {
  const { agent } = replying({ verdict: "approve", reason: "fine", proofs: [NEGATIVE] });
  const mended = await runProject("cp right.txt calc.js", agent)("run", "--task", task);
  expect([mended.status, ...mended.decisions.map(({ action }) => action)]).toEqual([
    "completed",
    "retry",
    "accept",
  ]);

  const run = runProject("echo I dispute this proof.", agent);
  const { id, status } = await run("run", "--task", task, "--no-wait");
  expect([status, (await run("inbox", "--run", id))[0].reason]).toEqual([
    "waiting",
    expect.stringContaining("disputes"),
  ]);
});

it("stops a run whose time runs out in the tester's turn", async () => {
  const chart = {
    name: "tested",
    agents: { quick: { command: "echo // >> calc.js" }, slow: { command: "sleep 60" } },
    structure: { roles: { engineer: { agentType: "quick", verify: { type: "tester", role: "slow" } } } },
    workflow: { steps: [{ type: "assign", role: "engineer", task }] },
    limits: { ms: 3000 },
  };
  const cwd = createRepo({ ...CALC, "chart.yaml": JSON.stringify(chart) });
  const run = await credence(["run", "chart.yaml", "--no-wait", "--json"], { cwd });
  expect(run.json()).toMatchObject({ status: "stopped", decisions: [] });
});

it.for(["claude", "codex", "gemini", "opencode"] as const)(
  "lets %s try a proof on both sides, with no key, and hand it in",
  async (cli, context) => {
    const probe = `node -p \\"[require('./calc.js').half(3), process.env.ANTHROPIC_API_KEY, 'seen'].join('/')\\"`;
    const turns = [
      { shell: `sh .credence/try.sh --before "${probe}"` },
      { shell: `sh .credence/try.sh "${probe}"` },
    ];
    const reply = JSON.stringify({ proofs: [NEGATIVE] });
    const harness = await agentHarness(context, ({ step }) => turns[step] ?? reply, { clis: [cli] });
    const cwd = createRepo(CALC);
    writeFiles(cwd, WRONG);

    const result = await harness.run(["credence", "verify", "--tester", cli, "--task", task, "--json"], {
      cwd,
    });

    expect(result.json()).toMatchObject({ action: "retry", proofs: [{ by: cli, result: "task-not-met" }] });
    expect(result.json().spend.tokens).toBe(330);
    const heard = JSON.stringify(harness.requests.at(-1));
    expect([heard.includes("1.5//seen"), heard.includes("1//seen")]).toEqual([true, true]);
    expect(existsSync(join(cwd, ".credence"))).toBe(false);
  },
);
