import type { Command } from "commander";
import { type NamedFigures, type Rate, type Stats, stats } from "../../insight/stats.js";
import { addScopeOptions, percent, type ScopeOptions, scopeOf } from "../insight-options.js";
import { action } from "../io.js";
import { examples } from "../options.js";
import { style, table } from "../style.js";

const HEADINGS = ["Work", "First attempt", "Retries helped", "False alarms", "Misses", "Needed a person"];

function cell({ count, of, share }: Rate): string {
  return share === null ? "-" : `${Math.round(share * 100)}% (${count}/${of})`;
}

function section(title: string, rows: readonly NamedFigures[]): string[][] {
  if (rows.length === 0) return [];
  const line = (row: NamedFigures): string[] => [
    row.name,
    String(row.work),
    ...[row.firstAttemptSuccess, row.retriesHelped, row.falseAlarms, row.misses, row.neededPerson].map(cell),
  ];
  return [[title, ...HEADINGS].map(style.bold), ...rows.map(line), []];
}

function show({ overall, audit, byAgent, byRole, byCheck, byFinding }: Stats): string {
  if (overall.work === 0) return "No decisions yet. `credence verify` makes one.";
  const rows = [
    ...section("Agent", [...(byAgent.length > 1 ? [{ name: "all", ...overall }] : []), ...byAgent]),
    ...section("Role", byRole),
    ...section("Check", byCheck),
    ...section("Finding", byFinding),
  ];
  const misses =
    audit.of > 0
      ? `Spot checks found ${audit.count} bad in ${audit.of}: misses are from ${percent(audit.low)} to ${percent(audit.high)} of accepted work (95% interval).`
      : "False alarms and misses count only work with an outcome. For a count without bias, set auditRate in credence.yaml.";
  return `${table(rows)}\n${misses}`;
}

export function define(command: Command): void {
  addScopeOptions(command)
    .addHelpText("after", examples("credence stats", "credence stats --all --days 30 --json"))
    .action(
      action(async (io, options: ScopeOptions) => {
        const result = await stats(await io.store(), await scopeOf(io.cwd, options));
        io.result(result, () => show(result));
      }),
    );
}
