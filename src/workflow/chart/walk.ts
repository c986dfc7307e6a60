import type { Chart, ChartCheck, ChartChecks, ChartStep } from "./schema.js";

export type Path = readonly PropertyKey[];

export interface PlacedStep {
  step: ChartStep;
  path: Path;
  /** The top-level step that it is part of. */
  top: number;
  /** Whether some step inside `top` always finishes before this one starts. */
  hasEarlier: boolean;
}

function walk(placed: PlacedStep): PlacedStep[] {
  const { step, path, hasEarlier } = placed;
  const below = (child: ChartStep | undefined, keys: Path, earlier = false): PlacedStep[] =>
    child
      ? walk({ ...placed, step: child, path: [...path, ...keys], hasEarlier: hasEarlier || earlier })
      : [];
  if (step.type === "condition")
    return [placed, ...below(step.then, ["then"]), ...below(step.else, ["else"])];
  if (!("steps" in step)) return [placed];
  const inOrder = step.type === "sequential";
  return [
    placed,
    ...step.steps.flatMap((child, index) => below(child, ["steps", index], inOrder && index > 0)),
  ];
}

export function stepsOf(chart: Chart): PlacedStep[] {
  return chart.workflow.steps.flatMap((step, top) =>
    walk({ step, path: ["workflow", "steps", top], top, hasEarlier: false }),
  );
}

export interface PlacedCheck {
  check: ChartCheck;
  path: Path;
}

/** The checks of a `verify` or `oracle` key, in any of its three forms. */
export function checksIn(checks: ChartChecks | undefined, path: Path = []): PlacedCheck[] {
  if (checks === undefined) return [];
  if (Array.isArray(checks)) return checks.map((check, index) => ({ check, path: [...path, index] }));
  return "oracles" in checks ? checksIn(checks.oracles, [...path, "oracles"]) : [{ check: checks, path }];
}

/** Every check in the chart. `supervisor` reviews where an `agent` check names nobody. */
export function checksOf(chart: Chart): (PlacedCheck & { supervisor?: string | null })[] {
  return [
    ...Object.entries(chart.structure.roles).flatMap(([name, { verify, reportsTo }]) =>
      checksIn(verify, ["structure", "roles", name, "verify"]).map((placed) => ({
        ...placed,
        supervisor: reportsTo,
      })),
    ),
    ...stepsOf(chart).flatMap(({ step, path }) =>
      step.type === "verify" ? checksIn(step.oracle, [...path, "oracle"]) : [],
    ),
  ];
}
