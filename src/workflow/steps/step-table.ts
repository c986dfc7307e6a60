import { MAIN_LANE } from "../flow/branch.js";
import type { StepName } from "../flow/runtime.js";
import { obstacles } from "../preflight.js";
import { compare } from "./compare.js";
import { type StepFunction, Stopped } from "./context.js";
import { finish } from "./finish.js";
import { judge } from "./judge.js";
import { merge } from "./merge.js";
import { adopt, ask, hear } from "./person.js";
import { turn } from "./turn.js";
import { openWorkspace } from "./workspace.js";

export type StepTable = { [Name in StepName]: StepFunction<Name> };

export const STEPS: StepTable = {
  turn,
  judge,
  ask,
  hear,
  adopt,
  merge,
  compare,
  finish,
  async begin(context) {
    const { base } = context.plan.flow;
    // An embedded run was checked before it was stored.
    if (context.plan.runtime === "embedded") return null;
    const problems = obstacles(
      context.plan,
      (await openWorkspace(context, { lane: MAIN_LANE, base, commit: base })).root,
    );
    if (problems.length > 0) throw new Stopped({ by: "error", reason: problems.join("\n") });
    return null;
  },
  async note(context, { role, text }) {
    context.record({ kind: "note", role, text });
    return null;
  },
  async park(context, { reason }) {
    context.record({ kind: "note", role: null, text: `parked: ${reason}` });
    return null;
  },
};
