import { expect, it } from "vitest";
import { agentHarness } from "../support/agent-harness.js";
import type { Conversation } from "../support/model-server.js";
import { createRepo, git } from "../support/project.js";
import { trail } from "./team.js";

const CHART = `name: fix
structure:
  roles:
    architect: { agentType: claude, confidence: { maxRetries: 0 } }
    engineer:
      agentType: codex
      reportsTo: architect
      verify: [{ type: command, run: node --test }]
      confidence: { maxRetries: 1 }
workflow:
  steps:
    - { type: assign, role: engineer, task: "\${input.task}" }
`;

/** Each turn is one edit and then a reply. Only the person's hint leads to the right operator. */
function model({ turns, latest, step, protocol }: Conversation) {
  if (turns.findLast((turn) => turn.role !== "user")?.role === "result") return "I changed the operator.";
  const operator = latest.includes("Use a plus")
    ? "+"
    : protocol === "anthropic"
      ? "%"
      : step === 0
        ? "*"
        : "/";
  return { shell: `echo 'exports.add = (a, b) => a ${operator} b;' > add.js` };
}

it("takes Codex's failure past Claude Code to a person, whose guidance ends on a branch", async (context) => {
  const { run, requests } = await agentHarness(context, model, { clis: ["claude", "codex"] });
  const cwd = createRepo({
    "chart.yaml": CHART,
    "add.js": "exports.add = (a, b) => a - b;\n",
    "add.test.js":
      'require("node:test")("adds", () => require("node:assert").equal(require("./add.js").add(2, 3), 5));\n',
  });

  const waiting = (
    await run(["credence", "run", "chart.yaml", "--input", "task=Mend add", "--no-wait", "--json"], { cwd })
  ).json();
  expect(trail(waiting)).toEqual(["engineer retry", "engineer escalate", "architect escalate"]);
  expect(
    requests.some(
      ({ protocol, step, latest }) => protocol === "responses" && step > 0 && latest.includes("6 == 5"),
    ),
  ).toBe(true);

  await run(["credence", "inbox", "guide", waiting.questions[0].id, "Use a plus"], { cwd });
  const done = (await run(["credence", "resume", waiting.id, "--no-wait", "--json"], { cwd })).json();
  expect(done).toMatchObject({ status: "completed", spend: { attempts: 4, estimated: 0, tokens: 8 * 110 } });
  expect(requests.find(({ latest }) => latest.includes("Use a plus"))?.step).toBeGreaterThan(0);
  expect(git(cwd, "show", `${done.branch}:add.js`)).toContain("a + b");
});
