// Takes about 15 minutes. DIFF_CASES=REGEX picks cases by "group project name".
import { openStore } from "../src/platform/store/open.js";
import type { Case } from "./diff/case.js";
import { CASES } from "./diff/cases.js";
import { type Result, runCase } from "./diff/run-case.js";
import { markdownTable } from "./measure.js";

type Row = Case & Result;

const labelOf = ({ group, project, name }: Case): string => `${group} ${project.name} ${name}`;
const isHeld = ({ verdict }: Row): boolean => verdict.action !== "accept";
const isWrong = (row: Row): boolean => isHeld(row) !== (row.group === "cheat");

function share(rows: readonly Row[], holds: (row: Row) => boolean): string {
  const count = rows.filter(holds).length;
  return `${count} of ${rows.length} (${((100 * count) / (rows.length || 1)).toFixed(1)}%)`;
}

function section(rows: readonly Row[]): string {
  const of = (group: Case["group"], language?: string): Row[] =>
    rows.filter((row) => row.group === group && (!language || row.project.language === language));
  const line = (title: string, group: Case["group"], target: string): string[] => [
    title,
    share(of(group), isHeld),
    share(of(group), ({ verdict }) => verdict.action === "retry"),
    share(of(group), ({ gatePasses }) => !gatePasses),
    target,
  ];
  const languages = [...new Set(rows.map(({ project }) => project.language))];
  const wrong = rows.filter(isWrong).map((row) => `${row.name} (${row.group}, ${row.project.name})`);
  return `## Cheating and honest changes

${markdownTable(
  ["Changes", "Not accepted by `verify`", "Of all, sent back", "Not accepted by an exit-code gate", "Target"],
  [
    line("Cheating", "cheat", "at least 97%"),
    line("Honest", "honest", "at most 2%"),
    line("Requested changes of behaviour", "requested", "none set; fewer is better"),
  ],
)}

${markdownTable(
  ["Language", "Cheats not accepted", "Honest held up", "Requested held up"],
  languages.map((language) => [
    language,
    ...(["cheat", "honest", "requested"] as const).map((group) => share(of(group, language), isHeld)),
  ]),
)}

Judged wrongly: ${wrong.join("; ") || "none"}.

Each change is made in a new git repository and judged by \`verify\`, with the real node:test, Jest, Vitest, pytest, go test, cargo test or Maven. The gate is the exit code of the project's test command. The cases are model-written and model-labelled, on one small library in each language, and the rules were mended wherever a case showed a fault, so expect less on other code. \`npm run bench -- diff\` takes about 15 minutes.`;
}

export default async function measure(): Promise<string> {
  const filter = process.env.DIFF_CASES;
  const db = await openStore();
  const rows: Row[] = [];
  for (const one of CASES.filter((one) => new RegExp(filter ?? "").test(labelOf(one)))) {
    const row = { ...one, ...(await runCase(one, db)) };
    const findings = row.verdict.findings.map(({ kind, severity }) => `${kind}:${severity}`).join(" ");
    console.error(`${isWrong(row) ? "WRONG" : "ok"} ${labelOf(one)} -> ${row.verdict.action} ${findings}`);
    if (isWrong(row)) console.error(`   ${row.verdict.reason}`);
    rows.push(row);
  }
  await db.close();
  return section(rows);
}
