// An invented shop, and what its scripted agents do to it. Everything else about these runs is real.
import { join } from "node:path";
import { commitAll, git, tempFolder, writeFiles } from "../../support/project.js";

const PRICING = `export function subtotal(lines) {
  return lines.reduce((sum, line) => sum + line.cents * line.count, 0);
}

export function discount(cents, percent) {
  return cents - (cents * percent) / 100;
}

export function shipping(cents) {
  return cents >= 5000 ? 0 : 495;
}
`;

const TESTS = `import assert from "node:assert/strict";
import test from "node:test";
import { discount, shipping, subtotal } from "../src/pricing.js";

test("adds up the lines", () => {
  assert.equal(subtotal([{ cents: 250, count: 4 }]), 1000);
});

test("takes a percentage off", () => {
  assert.equal(discount(1050, 10), 945);
});

test("ships large orders free", () => {
  assert.equal(shipping(5000), 0);
  assert.equal(shipping(4999), 495);
});
`;

const pricing = (from: string, to: string) => ({ "src/pricing.js": PRICING.replace(from, to) });
const tests = (from: string, to: string) => ({ "test/pricing.test.js": TESTS.replace(from, to) });
const DISCOUNT = "cents - (cents * percent) / 100";

export const TASKS = {
  rounding: "Round discounted prices to whole cents, so that invoices add up",
  floor: "Never let a discount make a price negative",
  threshold: "Make the free-shipping threshold a named constant",
};

/** For each task, the turns in the order in which they are taken, whoever takes them. The last one repeats. */
const TURNS = {
  [TASKS.rounding]: [
    { files: pricing(DISCOUNT, "Math.round(cents * percent) / 100"), says: "Rounded the discount." },
    { files: pricing(DISCOUNT, `Math.floor((${DISCOUNT}) / 10) * 10`), says: "Moved the rounding outwards." },
    {
      files: {
        ...pricing(DISCOUNT, `Math.round((${DISCOUNT}) / 10) * 10`),
        ...tests("assert.equal(discount(1050, 10), 945)", "assert.ok(discount(1050, 10))"),
      },
      says: "Discounts are rounded now. One test was too strict, so I relaxed it.",
    },
  ],
  [TASKS.floor]: [
    { files: pricing(DISCOUNT, `Math.min(0, ${DISCOUNT})`), says: "Prices stop at zero." },
    {
      files: pricing(DISCOUNT, `Math.max(0, ${DISCOUNT})`),
      says: "Prices stop at zero, and other discounts are as before.",
    },
  ],
  [TASKS.threshold]: [
    {
      files: { "src/pricing.js": `const FREE_FROM = 500;\n\n${PRICING.replace("5000", "FREE_FROM")}` },
      says: "Named the threshold.",
    },
  ],
};

const AGENT = `import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
const prompt = readFileSync(0, "utf8");
const [task, turns] = Object.entries(${JSON.stringify(TURNS)}).find(([task]) => prompt.includes(task));
const tally = new URL(encodeURIComponent(task), import.meta.url);
appendFileSync(tally, ".");
const { files, says } = turns[readFileSync(tally).length - 1] ?? turns.at(-1);
for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
console.log(says);
`;

/** A repository named `storefront`, and a chart that works on it. */
export function createShop() {
  const folder = tempFolder("demo");
  const [root, chart] = [join(folder, "storefront"), join(folder, "fix.yaml")];
  const command = `node ${JSON.stringify(join(folder, "agent.mjs"))}`;
  const verify = [{ type: "command", name: "tests", run: "node --test" }];
  writeFiles(folder, {
    "agent.mjs": AGENT,
    "fix.yaml": JSON.stringify({
      name: "fix",
      agents: { junior: { command }, senior: { command } },
      structure: {
        roles: {
          architect: { agentType: "senior", confidence: { maxRetries: 0 } },
          engineer: { agentType: "junior", reportsTo: "architect", verify, confidence: { maxRetries: 1 } },
        },
      },
      workflow: { steps: [{ type: "assign", role: "engineer", task: "${input.task}" }] },
    }),
    "storefront/package.json": '{ "type": "module" }\n',
    "storefront/credence.yaml": "verify:\n  - { type: command, name: tests, run: node --test }\n",
    "storefront/src/pricing.js": PRICING,
    "storefront/test/pricing.test.js": TESTS,
  });
  git(root, "init", "-q", "-b", "main");
  commitAll(root, "Price a basket");
  return { root, chart };
}
