import type { Command } from "commander";
import type { Routing } from "../../insight/effect.js";
import { applyTuning, type Tuning, tune } from "../../insight/tune.js";
import { loadConfig } from "../../platform/config/config.js";
import { addScopeOptions, percent, type ScopeOptions, scopeOf, share } from "../insight-options.js";
import { action } from "../io.js";
import { examples } from "../options.js";
import { style, table } from "../style.js";

interface Options extends ScopeOptions {
  maxMiss: number;
  confidence: number;
  apply?: boolean;
}

function row(name: string, { policy, accept, retry, escalate, misses, falseAlarms }: Routing): string[] {
  return [name, policy.accept, policy.retryBelow, accept, retry + escalate, misses, falseAlarms].map(String);
}

function advice({ status, maxMiss, needed, outcomes, current, proposed }: Tuning, applied: boolean): string {
  const bound = `misses under ${percent(maxMiss)}`;
  if (status === "unreachable")
    return `No threshold keeps ${bound}: work with the best scores is bad too often. Add a stronger check, such as \`strength\` or a reviewer.`;
  if (!proposed)
    return `About ${needed} more outcomes are needed to show ${bound}; ${outcomes} can be used so far. Answer the inbox, give \`credence feedback\`, or set auditRate in credence.yaml.`;
  if (proposed.retryBelow === current.retryBelow)
    return `The current thresholds already need the least attention that keeps ${bound}.`;
  const saved = applied ? "Saved in credence.yaml." : "Nothing was changed: --apply saves it.";
  return `Accepting work from ${proposed.retryBelow} needs the least attention that keeps ${bound}. ${saved}`;
}

function show(tuning: Tuning, applied: boolean): string {
  const { missRate, confidence, effect, basis } = tuning;
  const lines = [advice(tuning, applied)];
  if (missRate) {
    const { estimate, low, high } = missRate;
    lines.push(
      `Misses: about ${percent(estimate)}; at least ${percent(low)} and at most ${percent(high)}, each with ${percent(confidence)} confidence.`,
    );
    if (basis !== "audit")
      lines.push(
        style.yellow("Too few outcomes come from random spot checks (auditRate), so this may be biased."),
      );
  }
  if (effect) {
    const heading = ["", "accept", "retryBelow", "Accepted", "Held up", "Misses", "False alarms"].map(
      style.bold,
    );
    lines.push("", table([heading, row("Now", effect.current), row("Proposed", effect.proposed)]));
  }
  return lines.join("\n");
}

export function define(command: Command): void {
  command
    .option("--max-miss <share>", "the most accepted work that may be bad", share, 0.05)
    .option("--confidence <share>", "how sure that bound must be", share, 0.95)
    .option("--apply", "save the proposal in credence.yaml");
  addScopeOptions(command)
    .addHelpText(
      "after",
      examples("credence tune --max-miss 5%", "credence tune --max-miss 2% --days 90 --apply"),
    )
    .action(
      action(async (io, { maxMiss, confidence, apply, ...options }: Options) => {
        const goal = { maxMiss, confidence, current: (await loadConfig(io.cwd)).confidence };
        const tuning = await tune(await io.store(), { ...goal, ...(await scopeOf(io.cwd, options)) });
        const applied = apply === true && (await applyTuning(io.cwd, tuning));
        io.result({ ...tuning, applied }, () => show(tuning, applied));
      }),
    );
}
