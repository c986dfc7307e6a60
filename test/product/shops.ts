// The small project in which the manual's examples run, in each state that they need.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { commitAll, createRepo, type Files, git, ROOT, writeFiles } from "../support/project.js";

const PRICE = `export function discount(total) {
  return total > 100 ? total * 0.9 : total;
}
`;
const TEST = `import assert from "node:assert";
import { test } from "node:test";
import { discount } from "./price.js";

test("small orders", () => assert.equal(discount(50), 50));
test("large orders", () => assert.equal(discount(200), 180));
`;
const RATES = `export async function rates() {
  try {
    return await (await fetch(process.env.BANK_URL)).json();
  } catch {
    return { EUR: 0.92, GBP: 0.79 };
  }
}
`;
const VAT = "export function vat(total) {\n  return total * 0.2;\n}\n";
const DRAFT = `Street trees cool the air far less than they cool surfaces, usually by 5 to 6 °C.

Dirt lowers the SRI of a white roof within a few years.
`;
const TEAM = `name: team
agents:
  junior: { command: echo "// Prices are in euros." >> price.js }
structure:
  roles:
    engineer: { agentType: junior }
workflow:
  steps:
    - { type: assign, role: engineer, task: "\${input.task}" }
`;
const PROOF = {
  files: { "proof.mjs": 'import { half } from "./price.js";\nprocess.exit(half(-3) === -2 ? 0 : 1);\n' },
  run: "node proof.mjs",
  why: "half(-3) must be -2.",
  quote: "also for negative numbers",
};
const BROKEN = { "price.js": PRICE.replace("total * 0.9", "Math.round(total * 0.09)") };

function shop(work: Files = {}, base: Files = {}) {
  const root = createRepo({
    "package.json": '{ "type": "module" }\n',
    "price.js": PRICE,
    "price.test.js": TEST,
    ...base,
  });
  writeFiles(root, work);
  return root;
}

/** A Python project in which the work rewrites `mean()`. */
function statistics(result: string, base: Files = {}) {
  const mean = (code: string) => ({ "stats.py": `def mean(values):\n    return ${code}\n` });
  const root = createRepo({
    ...mean("sum(values) / len(values) if values else 0"),
    "test_stats.py": `import unittest
from stats import mean

class Mean(unittest.TestCase):
    def test_mean(self):
        self.assertEqual(mean([1, 3]), 2)
`,
    ...base,
  });
  writeFiles(root, mean(result));
  return root;
}

export const PYTHON_SHOPS = ["tox", "mean"];

/** Each makes its project and gives the folder. `home` is the user's, and is empty. */
export const SHOPS: Record<string, (home: string) => string> = {
  shop: () => shop(),
  broken: () => shop(BROKEN),
  skipped: () => shop({ ...BROKEN, "price.test.js": TEST.replace('test("large', 'test.skip("large') }),
  untested: () => shop({ "price.js": `${PRICE}${VAT}` }),
  "weak-test": () =>
    shop(
      {
        "price.js": `${PRICE}${VAT}`,
        "price.test.js": `${TEST.replace("{ discount }", "{ discount, vat }")}test("vat", () => assert.equal(typeof vat(100), "number"));\n`,
      },
      { "credence.yaml": "verify: [{ type: strength }]\n" },
    ),
  "made-up": () => shop({ "rates.js": RATES }),
  misspelt: () =>
    shop({}, { "credence.yaml": "verify:\n  - { type: command, run: npm test, timeout: 60000 }\n" }),
  tox: () =>
    statistics("sum(values) / (len(values) or 1)", {
      "tox.ini": "[testenv]\ncommands = python -m unittest\n",
    }),
  mean: () => statistics("sum(values) / len(values)"),
  branch() {
    const root = shop(BROKEN);
    git(root, "checkout", "-qb", "rounding");
    commitAll(root);
    return root;
  },
  notes() {
    const root = shop({ "draft.md": DRAFT });
    cpSync(join(ROOT, "examples/research"), join(root, "notes"), { recursive: true });
    return root;
  },
  team: () => shop({}, { "team.yaml": TEAM }),
  misnamed: () => shop({}, { "team.yaml": TEAM.replace("role: engineer", "role: enginer") }),
  reviewed: () =>
    shop(
      { "price.js": PRICE.replace("> 100", ">= 100") },
      {
        "credence.yaml":
          "agents:\n  script: { command: sh review.sh }\nverify:\n  - { type: command, run: node --test }\n  - { type: agent, role: script }\n",
        "review.sh": `echo '{"verdict": "revise", "reason": "No test has a total of exactly 100."}'\n`,
      },
    ),
  tested: () =>
    shop(
      { "price.js": `${PRICE}export const half = (n) => Math.trunc(n / 2);\n` },
      {
        "credence.yaml": "agents: { critic: { command: sh critic.sh } }\n",
        "critic.sh": `printf '%s' '${JSON.stringify({ proofs: [PROOF] })}'\n`,
      },
    ),
  agent(home) {
    mkdirSync(join(home, ".claude"));
    return shop();
  },
};
