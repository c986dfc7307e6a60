import { isDeepStrictEqual } from "node:util";
import { agentsOf, type Check, probesCode } from "../../platform/config/check.js";
import type { Config } from "../../platform/config/config.js";
import { strongest } from "../../records/shown.js";

type Fields = Record<string, unknown>;
type Rule = (before: unknown, after: unknown) => boolean;

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const lacks: Rule = (before, after) =>
  asList(before).some((item) => !asList(after).some((other) => isDeepStrictEqual(item, other)));
const gains: Rule = (before, after) => lacks(after, before);
const never: Rule = () => false;
const RANK = ["off", "info", "doubt", "fault"];

/** When a change to a check's key makes it easier to pass. For any other key, every change may. */
const LOOSER_WHEN: Record<string, Rule> = {
  name: never,
  enabled: never,
  timeoutMs: never,
  resource: never,
  question: never,
  when: (_before, after) => after === "unsure",
  paths: (before, after) => after !== undefined && (before === undefined || lacks(before, after)),
  scope: (before, after) => before !== undefined && (after === undefined || gains(before, after)),
  ignore: gains,
  criteria: lacks,
  passConfidence: (before, after) => Number(after ?? 1) > Number(before ?? 1),
  severity: (before = {}, after = {}) =>
    Object.keys({ ...(before as Fields), ...(after as Fields) }).some((kind) => {
      const [old, now] = [before, after].map((side) => (side as Record<string, string>)[kind]);
      if (old === now || now === "fault") return false;
      return old === undefined ? true : RANK.indexOf(now ?? "info") < RANK.indexOf(old);
    }),
};

function looserKeys(before: Fields, after: Fields): string[] {
  return Object.keys({ ...before, ...after }).filter(
    (key) =>
      !isDeepStrictEqual(before[key], after[key]) && (LOOSER_WHEN[key]?.(before[key], after[key]) ?? true),
  );
}

function labelOf(check: Check): string {
  const { name, run } = check as Fields;
  return name || run ? `the check \`${name ?? run}\`` : `the ${check.type} check`;
}

function namesNoCommand(check: Check): boolean {
  return (
    check.type === "diff" || probesCode(check) || (check.type === "checklist" && !check.criteria?.length)
  );
}

/** A list that only tunes `diff`, or adds a probe or a checklist drawn from the task, leaves detection on. */
export function wantsDetection({ verify, detect }: Config): boolean {
  const onlyTunes = !!verify?.length && verify.every(namesNoCommand);
  return detect ?? (!verify || onlyTunes);
}

function activeChecks(config: Config, detected: readonly Check[]): Check[] {
  const listed = [...(config.verify ?? []), ...(wantsDetection(config) ? detected : [])];
  const implied: Check[] = listed.some((check) => check.type === "diff") ? [] : [{ type: "diff" }];
  return [...listed, ...implied].filter((check) => check.enabled !== false);
}

function looserChecks(before: Config, after: Config, detected: readonly Check[]): string[] {
  const now = activeChecks(after, detected);
  const runOf = (check: Check): unknown => (check as Fields).run;
  return activeChecks(before, detected).flatMap((check) => {
    const peers = now.filter((other) => other.type === check.type && runOf(other) === runOf(check));
    if (peers.length === 0) return [`${labelOf(check)} no longer runs`];
    // A detected check stands for a listed one of the same command, and the other way round.
    if (check.type === "command" && peers.some((peer) => detected.includes(peer))) return [];
    if (detected.includes(check) && peers.some((peer) => !peer.when && !peer.paths)) return [];
    const [keys = []] = peers.map((peer) => looserKeys(check, peer)).sort((a, b) => a.length - b.length);
    return keys.length > 0 ? [`${labelOf(check)} has another ${keys.join(" and ")}`] : [];
  });
}

function lowered(section: string, before: object, after: object): string[] {
  return Object.entries(before).flatMap(([key, old]) => {
    const now = (after as Fields)[key] as number;
    return key !== "maxRetries" && now < old ? [`${section}.${key} falls from ${old} to ${now}`] : [];
  });
}

const ASSESS = ["show", "guard", "gate"];

/**
 * Each way in which `after` lets through work that `before` would hold, as a lower-case clause.
 * Empty when it is as strict or stricter. `detected` are the checks that run without a `verify` list.
 */
export function loosenings(before: Config, after: Config, detected: readonly Check[] = []): string[] {
  const reviewers = activeChecks(before, detected).flatMap(agentsOf);
  return [
    ...looserChecks(before, after, detected),
    ...lowered("confidence", before.confidence, after.confidence),
    ...lowered("thresholds", before.thresholds, after.thresholds),
    ...reviewers
      .filter((role) => !isDeepStrictEqual(before.agents[role], after.agents[role]))
      .map((role) => `the reviewer \`${role}\` is replaced`),
    ...(gains(before.knownFailures, after.knownFailures) ? ["knownFailures excuses more tests"] : []),
    ...(gains(before.allow, after.allow) ? ["allow excuses more findings"] : []),
    ...(strongest(after.require, before.require) === after.require ? [] : ["require asks for less"]),
    ...(after.auditRate < before.auditRate ? ["auditRate is lower"] : []),
    ...(gains(before.hook.skip, after.hook.skip) ? ["hook.skip leaves out more checks"] : []),
    ...(after.hook.budgetMs < before.hook.budgetMs ? ["hook.budgetMs is lower"] : []),
    ...(ASSESS.indexOf(after.assess) < ASSESS.indexOf(before.assess)
      ? [`assess falls to ${after.assess}`]
      : []),
  ];
}
