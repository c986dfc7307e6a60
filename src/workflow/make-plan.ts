import { createAgent, resolveAgent } from "../agents/drivers.js";
import type { Limits } from "../platform/budget.js";
import { loadConfig } from "../platform/config/config.js";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import { CredenceError } from "../platform/errors.js";
import { findRepository, git, resolveBase, runGit } from "../platform/git.js";
import { newId } from "../platform/ids.js";
import { readChange } from "../verify/change/read-change.js";
import { chooseChecks } from "../verify/plan/choose-checks.js";
import { builtInChart } from "./chart/built-in.js";
import { assertTaskIsData } from "./chart/checks.js";
import { resolveInputs } from "./chart/inputs.js";
import { loadChart } from "./chart/load.js";
import { toFlow } from "./chart/to-flow.js";
import { type Flow, flatten } from "./flow/flow-types.js";
import type { Plan } from "./plan.js";
import type { StartOptions } from "./run-types.js";
import { findScripts } from "./scripts.js";
import { remoteOf } from "./steps/remote.js";
import { temporalAddress } from "./temporal/settings.js";

type Agents = Record<string, AgentSpec>;

/** Enough for a night's honest work, and never endless. */
function defaultLimits(flow: Flow): Required<Limits> {
  const turns = flow.steps
    .flatMap(flatten)
    .map((step) => (step.type === "assign" ? (flow.roles[step.role]?.instances ?? 1) : 1));
  return { tokens: 50_000_000, ms: 8 * 3600_000, attempts: 20 + 10 * turns.reduce((a, b) => a + b, 0) };
}

function mapAgents(agents: Agents | undefined, change: (spec: AgentSpec) => AgentSpec): Agents {
  return Object.fromEntries(Object.entries(agents ?? {}).map(([name, spec]) => [name, change(spec)]));
}

/** A check names its reviewer by role, so each role also stands for the first of its agents that can start. */
function withRoles(agents: Agents, flow: Flow, root: string): Agents {
  const byRole = Object.values(flow.roles).map((role) => {
    const specs = role.agents.flatMap((name) => resolveAgent(name, agents) ?? []);
    return [role.name, specs.find((spec) => !createAgent(spec).obstacle(root)) ?? specs[0]];
  });
  return { ...agents, ...Object.fromEntries(byRole) };
}

/** Reads the chart, the configuration and the repository, and fixes what the run will use. It changes nothing. */
export async function makePlan(
  options: StartOptions,
): Promise<{ plan: Plan; limits: Limits; warnings: string[] }> {
  const config = await loadConfig(options.cwd);
  const fromFile =
    options.chart === undefined ? undefined : await loadChart(options.chart, options.cwd, config);
  if (fromFile?.undefinedAgents.length)
    throw new CredenceError("bad-chart", fromFile.undefinedAgents.join("\n"));
  const repository = await findRepository(options.cwd);
  const { root, project } = repository;
  const base = await resolveBase(root);
  const chosen = await chooseChecks(await readChange(repository, base), { config });
  const checks = chosen.checks.filter((check) => check.type !== "diff");
  const { chart, folder, warnings } = fromFile ?? builtInChart(options, { root, config, checks });
  if (options.issue) assertTaskIsData(chart);
  const given = resolveInputs(chart, options.inputs ?? {});
  const runtime = temporalAddress() ? "temporal" : "embedded";
  const remote = runtime === "temporal" ? await remoteOf(root) : null;
  const scripts = await findScripts(root, base, remote !== null);
  const agentsAs = (use: "worker" | "reviewer"): Agents => ({
    ...mapAgents(config.agents, (spec) => scripts[use](spec, [root])),
    ...mapAgents(chart.agents, (spec) => scripts[use](spec, [folder, root])),
  });
  const flow = toFlow(chart, {
    run: newId("run"),
    base,
    inputs: given.inputs,
    checks,
    policy: config.confidence,
    anchor: (command) => scripts.check(command, folder),
  });
  const uncommitted = await git(root, ["status", "--porcelain", "--untracked-files=no"]);
  const judging = {
    agents: withRoles(agentsAs("reviewer"), flow, root),
    knownFailures: [...config.knownFailures, ...(chart.knownFailures ?? [])],
  };
  const overrides = Object.entries(options.limits ?? {}).filter(([, limit]) => limit !== undefined);
  return {
    plan: {
      flow,
      chart: chart.name,
      runtime,
      root,
      project,
      remote,
      agents: agentsAs("worker"),
      config: { ...config, ...judging },
      untrustedTask: options.issue !== undefined,
      baseBranch: (await runGit(root, ["branch", "--show-current"])).stdout.trim() || undefined,
    },
    limits: { ...defaultLimits(flow), ...chart.limits, ...Object.fromEntries(overrides) },
    warnings: [
      ...warnings,
      ...given.warnings,
      ...(runtime === "temporal" && !remote
        ? [`The repository has no remote, so only workers that can read ${root} can take this run.`]
        : []),
      ...(uncommitted
        ? ["The run starts from the last commit. Your uncommitted changes are not part of it."]
        : []),
    ],
  };
}
