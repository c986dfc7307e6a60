import { dirname, resolve } from "node:path";
import { type Config, loadConfig, MAX_CONFIG_BYTES } from "../../platform/config/config.js";
import type { Problem } from "../../platform/config/issues.js";
import { parseYaml } from "../../platform/config/yaml.js";
import { readTextFile } from "../../platform/files.js";
import { withBraces } from "../flow/template.js";
import { foreignAt } from "./foreign.js";
import { referenceProblems } from "./references.js";
import { roleProblems, undefinedAgents } from "./role-problems.js";
import { type Chart, chartSchema } from "./schema.js";
import { checksOf, type Path, stepsOf } from "./walk.js";

const MAX_DEPTH = 64;
const MAX_VALUES = 200_000;
const MAX_ROLES = 1000;

export interface LoadedChart {
  chart: Chart;
  /** Where scripts that the chart names are looked for first. */
  folder: string;
  warnings: string[];
  /** Lines that each name an `agentType` which this machine does not define. */
  undefinedAgents: string[];
}

/** Aliases can make a small file endless, so this comes before anything that recurses. */
function isTooLarge(data: unknown): boolean {
  let level = [data];
  for (let depth = 0, count = 0; level.length > 0; depth++) {
    const next: unknown[] = [];
    for (const value of level) {
      if (typeof value === "object" && value !== null)
        for (const item of Object.values(value)) next.push(item);
      if (count + next.length > MAX_VALUES) return true;
    }
    if (depth > MAX_DEPTH) return true;
    count += next.length;
    level = next;
  }
  return false;
}

function foreignProblems(chart: Chart): Problem[] {
  const at = (place: string, value: object | undefined, path: Path): Problem[] =>
    Object.entries(foreignAt(place))
      .filter(([key]) => value && Object.hasOwn(value, key))
      .map(([key, instead]) => ({ path: [...path, key], message: `has no meaning here. ${instead}` }));
  return [
    ...at("chart", chart, []),
    ...at("structure", chart.structure, ["structure"]),
    ...Object.entries(chart.structure.roles).flatMap(([name, role]) => [
      ...at("role", role, ["structure", "roles", name]),
      ...at("threadConfig", role.threadConfig, ["structure", "roles", name, "threadConfig"]),
    ]),
    ...stepsOf(chart).flatMap(({ step, path }) => at("step", step, path)),
    ...checksOf(chart).flatMap(({ check, path }) => at(check.type, check, path)),
  ];
}

/** Throws `bad-chart`, with the line of each problem. `file` is how errors name the source. */
export function parseChart(text: string, file: string, config: Config): Omit<LoadedChart, "folder"> {
  const yaml = parseYaml(text, file, "bad-chart");
  if (isTooLarge(yaml.data)) {
    yaml.fail([
      {
        path: [],
        message: `nests more than ${MAX_DEPTH} levels or has more than ${MAX_VALUES} values. Split it up.`,
      },
    ]);
  }
  const chart = yaml.validate(chartSchema);
  chart.workflow.output = withBraces(chart.workflow.output);
  if (Object.keys(chart.structure.roles).length > MAX_ROLES) {
    yaml.fail([
      { path: ["structure", "roles"], message: `has more than ${MAX_ROLES} roles. Split the chart up.` },
    ]);
  }
  const agents = { ...config.agents, ...chart.agents };
  const problems = [...roleProblems(chart, agents), ...referenceProblems(chart)];
  if (problems.length > 0) yaml.fail(problems);
  return {
    chart,
    warnings: foreignProblems(chart).map(yaml.describe),
    undefinedAgents: undefinedAgents(chart, agents).map(yaml.describe),
  };
}

export async function loadChart(file: string, cwd: string, config: Config): Promise<LoadedChart> {
  const path = resolve(cwd, file);
  return { ...parseChart(await readTextFile(path, MAX_CONFIG_BYTES), file, config), folder: dirname(path) };
}

export interface ChartReport {
  valid: true;
  name: string;
  warnings: string[];
}

/** Checks a chart without running anything. Throws `bad-chart` if it is not valid. */
export async function validateChart(file: string, cwd: string): Promise<ChartReport> {
  const loaded = await loadChart(file, cwd, await loadConfig(cwd));
  return { valid: true, name: loaded.chart.name, warnings: [...loaded.undefinedAgents, ...loaded.warnings] };
}
