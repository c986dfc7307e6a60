// One user's day, through the CLI. It gives each command's JSON, and leaves a store with every kind of record.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { scratchMachine } from "../support/agent-harness.js";
import { createRepo, credence, ROOT, tempFolder, writeFiles } from "../support/project.js";

const sum = (body: string) => ({ "sum.js": `export const sum = (a, b) => ${body};\n` });
const PROJECT = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  ...sum("a + b"),
  "sum.test.js": `import assert from "node:assert";\nimport test from "node:test";\nimport { sum } from "./sum.js";\ntest("adds", () => assert.equal(sum(1, 2), 3));\n`,
  "chart.yaml": JSON.stringify({
    name: "tour",
    agents: { writer: { command: "cat > out.txt; echo Done." } },
    structure: {
      roles: {
        engineer: {
          agentType: "writer",
          verify: [{ type: "command", run: "test -s out.txt" }, { type: "human" }],
        },
      },
    },
    workflow: { steps: [{ type: "assign", role: "engineer", task: "${input.task}" }] },
  }),
};

export async function tour() {
  const cwd = createRepo(PROJECT);
  const notes = tempFolder("notes");
  cpSync(join(ROOT, "examples/research"), notes, { recursive: true });
  writeFiles(notes, { "broken.pdf": "not a PDF" });
  const { env } = scratchMachine();
  const outputs: [command: string, json: unknown][] = [];
  const run = async (command: string, ...args: string[]) => {
    const result = await credence([...command.split(" "), ...args, "--json"], { cwd, env });
    assert.notEqual(result.code, 2, `${command}: ${result.stdout}${result.stderr}`);
    outputs.push([command, result.json()]);
    return result.json();
  };

  await run("init", "--yes");
  await run("trust");
  await run("doctor");
  await run("check", "Implement real-time notifications with WebSockets");
  writeFiles(notes, {
    "../said.txt": "I am not sure, but this might work. All tests pass.",
    "../plan.txt": "1. Rename sum to add in sum.js\n2. Make it better",
  });
  await run("check --plan", join(notes, "../plan.txt"));
  await run("assess", join(notes, "../said.txt"));
  writeFiles(cwd, sum("a - b"));
  await run("verify", "--task", "Tidy sum");
  await run("handoff");
  writeFiles(cwd, sum("b + a"));
  await run("feedback", (await run("verify", "--task", "Tidy sum")).id, "good");

  const started = await run("run", "chart.yaml", "--input", "task=Write out.txt", "--no-wait");
  const [item] = await run("inbox");
  await run("inbox show", item.id);
  await run("inbox approve", item.id, "Fine.");
  await run("resume", started.id, "--no-wait");
  await run("run", "chart.yaml", "--input", "task=Write it again", "--no-wait");
  await run("runs");
  await run("runs", started.id);

  await run("kb add", notes);
  await run("kb rate", join(notes, "street-trees.md"), "5");
  await run("kb list");
  await run("kb search", "street trees");
  await run("claim", "Street trees lower air temperature");
  writeFiles(notes, { "../draft.md": "Street trees lower air temperature. Honeybees sleep on the moon.\n" });
  await run("factcheck", join(notes, "../draft.md"));
  const { map, claims } = await run(
    "research",
    "How do street trees cool a city? What does heat do to honeybees?",
  );
  await run("map review", claims[0].id);
  await run("map list");
  await run("map show", map);

  await run("token create", "lead", "--role", "reviewer");
  await run("token list");
  await run("register project", cwd, "--name", "sum");
  await run("register list");
  await run("log");
  await run("stats");
  await run("tune", "--max-miss", "5%");
  await run("set-threshold", "proceed", "0.9");
  await run("thresholds");
  await run("audit");
  await run("gc", "--dry-run");
  outputs.push(["an error", (await credence(["log", "none", "--json"], { cwd, env })).json()]);
  return { outputs, store: join(env.CREDENCE_HOME, "credence.db") };
}

/** Reads every record of a store back through the CLI, keyed by the command that shows it. */
export async function readWholeStore(env: NodeJS.ProcessEnv) {
  const read: Record<string, unknown> = {};
  const show = async (...args: string[]) => {
    const result = await credence([...args, "--json"], { env });
    assert.notEqual(result.code, 2, `${args.join(" ")}: ${result.stdout}`);
    read[args.join(" ")] = result.json();
    return result.json();
  };
  for (const { id } of await show("log", "--all")) await show("log", id);
  for (const { id } of await show("inbox", "--all")) await show("inbox", "show", id);
  for (const { id } of await show("runs", "--all")) await show("runs", id);
  for (const { name } of await show("map", "list")) await show("map", "show", name);
  await show("kb", "list");
  await show("kb", "list", "--skipped");
  await show("token", "list");
  await show("register", "list");
  return read;
}
