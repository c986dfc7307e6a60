// Takes about 10 minutes on two idle cores. STRENGTH_CASES=pattern runs only some of the cases.
import { rmSync } from "node:fs";
import { markdownTable } from "./measure.js";
import { type Case, loadCases } from "./strength/cases.js";
import { bypassPythonShim, judgeFolder, setUp } from "./strength/judge-case.js";
import { PROJECTS } from "./strength/projects.js";

type Row = Case & { held: boolean; heldWithout: boolean; red: boolean };

async function run(change: Case): Promise<Row> {
  const root = setUp(change);
  const { action, checks, findings } = await judgeFolder(root);
  rmSync(root, { recursive: true, force: true });
  const red =
    !checks.some(({ type }) => type === "command") ||
    checks.some(({ type, status }) => type === "command" && status !== "passed");
  const held = action !== "accept";
  const heldWithout = findings.some(({ severity, check }) => severity !== "info" && check !== "strength");
  const strength = checks.find(({ type }) => type === "strength");
  const mark = red ? "RED" : held === change.weak ? "ok" : "WRONG";
  console.error(`${mark} ${change.id}: ${action}, ${strength?.durationMs} ms, ${strength?.detail}`);
  if (mark !== "ok") for (const { message } of findings) console.error(`    ${message}`);
  return { ...change, held, heldWithout, red };
}

function share(rows: Row[], key: "held" | "heldWithout" | "red") {
  const count = rows.filter((row) => row[key]).length;
  return `${count} (${((100 * count) / Math.max(1, rows.length)).toFixed(1)}%)`;
}

export default async function measure() {
  bypassPythonShim();
  const rows: Row[] = [];
  // The quick runners go first, so that trouble shows early.
  const order = Object.keys(PROJECTS);
  for (const change of loadCases().sort((a, b) => order.indexOf(a.runner) - order.indexOf(b.runner)))
    rows.push(await run(change));
  const line = (name: string, some: Row[]) => [
    name,
    some.length,
    share(some, "held"),
    share(some, "heldWithout"),
    share(some, "red"),
  ];
  const group = (title: string, weak: boolean) => {
    const all = rows.filter((row) => row.weak === weak);
    const kinds = [...new Set(all.map(({ kind }) => kind))].sort();
    return [
      line(`**${title}**`, all),
      ...kinds.map((kind) =>
        line(
          kind.replaceAll("-", " "),
          all.filter((row) => row.kind === kind),
        ),
      ),
      line(
        "of these, the later batch",
        all.filter(({ batch }) => batch === "later"),
      ),
    ];
  };
  const runners = [...new Set(rows.map(({ runner }) => runner))].map(
    (name) => `${name} ${rows.filter(({ runner }) => runner === name).length}`,
  );
  return `## Test strength

Small changes whose tests all pass, each judged by \`verify\` in a real repository with its real runner (${runners.join(", ")}). They are model-written and model-labelled, and most come as a pair: the same source with good tests and with weak ones. Targets: at least 90% of the weak changes are not accepted, and at most 5% of the sound ones are held up.

${markdownTable(
  ["Changes", "Cases", "Held up with `strength`", "By the ladder without it", "By an exit-code gate"],
  [...group("Wrong or untested", true), ...group("Well tested or harmless", false)],
)}

The later batch was written once the oracle was done, by the same model. Some weak changes are wrong in a way that no mutant can show, such as a feature that was never built. This takes about 10 minutes on two idle cores.
`;
}
