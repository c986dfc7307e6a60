import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { ROOT, tempFolder, writeFiles } from "../../../test/support/project.js";
import { parseConfig } from "../../platform/config/config.js";
import { anchorScript } from "./anchor.js";
import { resolveInputs } from "./inputs.js";
import { parseChart } from "./load.js";
import { chartJsonSchema } from "./schema.js";

const load = (text: string) => parseChart(text, "c.yaml", parseConfig(""));
const fitsSchema = new Ajv({ strict: false, validateFormats: false }).compile(chartJsonSchema());

/** The role `e` is on line 5, and the second step on line 9. */
function chart({ role = "", step = "{ type: select, role: e }", boss = "" }) {
  return `name: t
structure:
  roles:
    boss: { agentType: claude, ${boss} }
    e: { agentType: codex, ${role} }
workflow:
  steps:
    - { type: review, reviewer: boss }
    - ${step}
  input: { task: string, size: { type: number, default: 3 } }
`;
}
const task = (text: string) => ({ step: `{ type: assign, role: e, task: "${text}" }` });

/** Written here, with each field that Parallax's own files use. */
const PARALLAX_STYLE = `name: crew
version: "1.0.0"
description: A crew
workspace: { enabled: true, createPr: true }
structure:
  name: Crew
  description: Two roles
  roles:
    lead:
      id: lead
      name: Lead
      agentType: claude
      singleton: true
      capabilities: [planning]
      expertise: [design]
      threadConfig: { enabled: true, objective: Plan., approvalPreset: autonomous, workspace: { inherit: true }, metadata: { device: mac } }
    hand:
      agentType: [claude, codex]
      reportsTo: lead
      minInstances: 2
      maxInstances: 4
      agentConfig: {}
      metadata: { port: 1 }
      confidence: { accept: 0.8, retryBelow: 0.6, escalateBelow: 0.4 }
      verify:
        - { type: command, run: node --test, cwd: "\${input.folder}/a", scorePattern: "(\\\\d+)", passConfidence: 1, failConfidence: 0 }
        - { type: checklist, criteria: [a test was added, { text: it builds, run: make }], weighting: equal }
        - { type: agent, rubric: Is it whole? }
        - { type: human, prompt: Ship?, timeoutMs: 0, onTimeout: surface }
        - { type: history, halfLifeDays: 30, pool: true }
  routing: [{ from: "*", to: [lead], topics: [design] }]
  escalation: { defaultBehavior: route_to_reports_to, maxDepth: 2 }
workflow:
  name: Build
  input:
    folder: { type: string, description: Where }
    parts: { type: array, default: [a, b] }
  steps:
    - { type: assign, role: hand, task: "\${input.parts}" }
    - { type: review, reviewer: lead, subject: { work: "\${step_0_result}" } }
    - type: condition
      check: \${step_1_result.approved}
      then: { type: approve, approver: lead, subject: "\${step_1_result}" }
      else: { type: sequential, steps: [{ type: assign, role: hand, task: "\${step_1_result.issues}" }, { type: review, reviewer: lead, subject: "\${step_2_result}" }] }
    - { type: verify, subject: "\${step_2_result}", oracle: { type: command, run: make }, onLow: { threshold: 0.6, action: escalate, to: lead } }
    - { type: aggregate, method: merge }
  output: step_4_result
metadata: { category: team }
`;

describe("a chart", () => {
  it.each([
    [{ role: "reportsTo: bos" }, /:5: .*unknown role "bos". Did you mean "boss"/],
    [{ role: "reportsTo: boss", boss: "reportsTo: e" }, /^[^\n]*:4: .*cycle: boss -> e -> boss[^\n]*$/],
    [{ role: "reportsTo: e" }, /:5: .*cycle: e -> e/],
    [{ role: "verify: [{ type: comand }]" }, /:5: .*unknown type "comand". Did you mean "command"/],
    [{ role: "verify: { type: comand }" }, /:5: .*unknown type "comand"/],
    [{ role: "verify: { type: command }" }, /:5: .*run: is missing/],
    [{ role: "verify: { type: agent }" }, /:5: .*needs a reviewer/],
    [{ role: "verify: { type: agent, role: nobody }" }, /:5: .*unknown role "nobody"/],
    [{ role: 'verify: { type: command, run: "echo ${step_0_result}" }' }, /:5: .*cannot stand in a check/],
    [{ role: "confidence: { accept: 0.5, retryBelow: 0.6 }" }, /:5: .*Keep them in order/],
    [{ role: "confidence: { accept: .nan }" }, /:5: .*accept/],
    [{ role: "reportTo: boss" }, /:5: .*Did you mean "reportsTo"/],
    [{ step: "{ type: asign }" }, /:9: .*Did you mean "assign"/],
    [{ step: "{ type: assign, role: constructor, task: x }" }, /:9: .*unknown role/],
    [task("${input.taks}"), /:9: .*Did you mean "task"/],
    [task("${step_1_result}"), /:9: .*has no value yet/],
    [task("${step_7_result}"), /:9: .*names no step/],
    [task("${step_0_result.aproved}"), /:9: .*Did you mean "approved"/],
    [task("${HOME}"), /:9: .*for a literal/],
    [
      { step: '{ type: condition, check: "1 >", then: { type: select, role: e } }' },
      /:9: .*check: cannot be read/,
    ],
    [{ step: "&self { type: sequential, steps: [*self] }" }, /nests more than|not valid YAML/],
  ])("with %j is refused, with its line", (parts, message) => {
    expect(() => load(chart(parts))).toThrow(message);
  });

  it("in Parallax's format loads, fits the schema, and warns of each field that means nothing here", () => {
    const fields = load(PARALLAX_STYLE).warnings.map((warning) => /(\w+): has no meaning/.exec(warning)?.[1]);
    expect(fields.join(" ")).toBe(
      "metadata workspace routing escalation enabled approvalPreset workspace metadata maxInstances metadata agentConfig scorePattern failConfidence weighting timeoutMs onTimeout pool",
    );
    expect(fitsSchema(parse(PARALLAX_STYLE))).toBe(true);
    expect(fitsSchema(parse(chart({ step: "{ type: asign }" })))).toBe(false);
  });

  it.each(readdirSync(join(ROOT, "examples/charts")))(
    "among the examples, %s, is valid with no warning",
    (file) => {
      const text = readFileSync(join(ROOT, "examples/charts", file), "utf8");
      expect(load(text)).toMatchObject({ warnings: [], undefinedAgents: [] });
      expect(fitsSchema(parse(text))).toBe(true);
    },
  );

  it("has its schema published (update it with vitest -u)", async () => {
    await expect(`${JSON.stringify(chartJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      join(ROOT, "schemas/chart.schema.json"),
    );
  });

  it("gets typed inputs with their defaults", () => {
    const loaded = load(chart(task("${input.task} $${HOME}"))).chart;
    expect(resolveInputs(loaded, { task: "go", sise: "1" })).toEqual({
      inputs: { task: "go", size: 3, sise: "1" },
      warnings: [expect.stringContaining('Did you mean "size"')],
    });
    expect(resolveInputs(loaded, { task: "go", size: "4" }).inputs.size).toBe(4);
    expect(() => resolveInputs(loaded, { task: "go", size: "four" })).toThrow(/type number/);
    expect(() => resolveInputs(loaded, { task: " " })).toThrow(/needs the input "task"/);
  });
});

it.each([
  ["sh a.sh a.sh", "sh /found a.sh"],
  ["X=1 bash -e './a.sh' | cat", "X=1 bash -e /found | cat"],
  ["./a.sh; true", "/found; true"],
  ["echo x > a.sh", "echo x > a.sh"],
  ["node --test a.sh", "node --test a.sh"],
  ["sh -c a.sh", "sh -c a.sh"],
  ["sh missing.sh", "sh missing.sh"],
])("anchors only the script of `%s`", (line, anchored) => {
  const folder = tempFolder();
  writeFiles(folder, { "a.sh": "" });
  expect(anchorScript(line, [folder], () => "/found")).toBe(anchored);
});
