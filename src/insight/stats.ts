import type { Queries } from "../platform/store/database.js";
import { groupBy } from "./group.js";
import { type Judged, loadHistory, type Scope } from "./history.js";
import { lowerBound, upperBound } from "./interval.js";
import { piecesOfWork, type Work } from "./pieces.js";

export interface Rate {
  count: number;
  of: number;
  /** From 0 to 1. Null when there was nothing to count. */
  share: number | null;
}

export interface Figures {
  /** Pieces of work: a first attempt with its retries and escalations. */
  work: number;
  decisions: number;
  /** Work accepted at its first attempt. For a check: work whose first attempt it let through. */
  firstAttemptSuccess: Rate;
  /** Retries after which the checks accepted that same role's work, of those that were followed by another attempt. */
  retriesHelped: Rate;
  /** Held-up attempts that turned out good, of those with an outcome. */
  falseAlarms: Rate;
  /** Accepted attempts that turned out bad, of those with an outcome. */
  misses: Rate;
  neededPerson: Rate;
}

export interface NamedFigures extends Figures {
  name: string;
}

export interface Stats {
  overall: Figures;
  /** Misses among work drawn at random: the one count without bias. With its 95% interval. */
  audit: Rate & { low: number; high: number };
  /** An agent or a role is charged with its own attempts only, and is listed even if work only ever came up to it. */
  byAgent: NamedFigures[];
  byRole: NamedFigures[];
  byCheck: NamedFigures[];
  byFinding: NamedFigures[];
  /** Scored attempts in tenths of the scale, lowest first. `from` is the tenth's floor; 1 has a row of its own. */
  byScore: { from: number; attempts: number; good: number; bad: number }[];
  /** Oldest first. `name` is the period's first day (UTC), as 2026-01-31. Periods without work are left out. */
  series: NamedFigures[];
}

export interface StatsQuery extends Scope {
  /** The period of `series`. Default `day`. */
  period?: "day" | "week";
}

/** Whose alarms and whose passes to count: the whole ladder's, one check's or one kind of finding's. */
interface Lens {
  heldUp(decision: Judged): boolean;
  passed(decision: Judged): boolean;
}

const LADDER: Lens = {
  heldUp: (decision) => decision.action !== "accept",
  passed: (decision) => decision.action === "accept" && !decision.byPerson,
};

function checkLens(name: string): Lens {
  const has = (decision: Judged, ...statuses: string[]): boolean =>
    decision.checks.some((check) => check.name === name && statuses.includes(check.status));
  const objected = (decision: Judged): boolean =>
    has(decision, "failed", "inconclusive") || decision.alarms.some((alarm) => alarm.check === name);
  return {
    heldUp: (decision) => LADDER.heldUp(decision) && objected(decision),
    passed: (decision) => has(decision, "passed") && !objected(decision),
  };
}

function findingLens(kind: string): Lens {
  const raised = (decision: Judged): boolean => decision.alarms.some((alarm) => alarm.kind === kind);
  return {
    heldUp: (decision) => LADDER.heldUp(decision) && raised(decision),
    passed: (decision) => LADDER.passed(decision) && !raised(decision),
  };
}

function rate<T>(items: readonly T[], counts: (item: T) => boolean): Rate {
  const count = items.filter(counts).length;
  return { count, of: items.length, share: items.length > 0 ? count / items.length : null };
}

function figures(pieces: readonly Work[], lens: Lens): Figures {
  const decisions = pieces.flat();
  const labelled = decisions.filter((decision) => decision.label !== null);
  const retried = pieces.flatMap((piece) =>
    piece
      .slice(0, -1)
      .filter((decision) => decision.action === "retry" && lens.heldUp(decision))
      .map(({ role }) => piece.filter((decision) => decision.role === role)),
  );
  const accepted = labelled.filter((decision) => LADDER.passed(decision) && lens.passed(decision));
  return {
    work: pieces.length,
    decisions: decisions.length,
    firstAttemptSuccess: rate(pieces, ([first]) => lens.passed(first)),
    retriesHelped: rate(retried, (piece) => piece.some(LADDER.passed)),
    falseAlarms: rate(labelled.filter(lens.heldUp), (decision) => decision.label === "good"),
    misses: rate(accepted, (decision) => decision.label === "bad"),
    neededPerson: rate(pieces, (piece) =>
      piece.some((decision) =>
        lens === LADDER ? decision.toPerson || decision.byPerson : decision.toPerson && lens.heldUp(decision),
      ),
    ),
  };
}

function periodStart(at: number, period: StatsQuery["period"]): string {
  const day = new Date(at);
  if (period === "week") day.setUTCDate(day.getUTCDate() - ((day.getUTCDay() + 6) % 7));
  return day.toISOString().slice(0, 10);
}

function byScore(history: readonly Judged[]): Stats["byScore"] {
  const tenths = groupBy(history, ({ score, byPerson }) =>
    score === null || byPerson ? [] : [Math.floor(score * 10 + 1e-9) / 10],
  );
  return [...tenths]
    .map(([from, group]) => {
      const count = (label: string): number => group.filter((decision) => decision.label === label).length;
      return { from, attempts: group.length, good: count("good"), bad: count("bad") };
    })
    .sort((a, b) => a.from - b.from);
}

function summarise(history: readonly Judged[], period: StatsQuery["period"] = "day"): Stats {
  const pieces = piecesOfWork(history);
  const by = (
    keys: (piece: Work) => string[],
    lens: (name: string) => Lens = () => LADDER,
    among: Work[] = pieces,
  ): NamedFigures[] =>
    [...groupBy(among, keys)]
      .map(([name, group]) => ({ name, ...figures(group, lens(name)) }))
      .sort((a, b) => b.work - a.work || a.name.localeCompare(b.name));
  const byShare = (owner: (decision: Judged) => string[]): NamedFigures[] =>
    by(
      ([first]) => owner(first),
      undefined,
      pieces.flatMap((piece) => [...groupBy(piece, owner).values()]),
    );
  const checksRun = (decision: Judged): string[] =>
    decision.checks.filter((check) => check.status !== "skipped").map((check) => check.name);
  const drawn = history.filter((decision) => decision.audited && LADDER.passed(decision));
  const audit = rate(drawn, (decision) => decision.label === "bad");
  return {
    overall: figures(pieces, LADDER),
    audit: {
      ...audit,
      low: lowerBound(audit.count, audit.of, 0.025),
      high: upperBound(audit.count, audit.of, 0.025),
    },
    byAgent: byShare(({ agent, role }) => [agent ?? role ?? "unknown"]),
    byRole: byShare(({ role }) => (role === null ? [] : [role])),
    byCheck: by((piece) => piece.flatMap(checksRun), checkLens),
    byFinding: by((piece) => piece.flatMap(({ alarms }) => alarms.map((alarm) => alarm.kind)), findingLens),
    byScore: byScore(history),
    series: by(([first]) => [periodStart(first.at, period)]).sort((a, b) => a.name.localeCompare(b.name)),
  };
}

/** How agents and checks have done. It first journals any new outcomes from the inbox and from git. */
export async function stats(db: Queries, { period, ...scope }: StatsQuery = {}): Promise<Stats> {
  return summarise(await loadHistory(db, scope), period);
}
