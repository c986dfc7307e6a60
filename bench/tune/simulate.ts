import { DEFAULT_POLICY, roundScore } from "../../src/confidence/index.js";
import { proposePolicy } from "../../src/insight/tune.js";
import { judged } from "../../test/support/decisions.js";

export interface World {
  name: string;
  /** The chance that work with this score is bad. */
  risk(score: number): number;
  /** The chance that a person's view of accepted work is asked for at random. */
  auditRate: number;
  /** The chance that accepted work gets feedback unasked, when it is good and when it is bad. */
  volunteered?: [number, number];
  decisions: number;
}

export const WORLDS: World[] = [
  {
    name: "Risk falls with the score",
    risk: (s) => 0.01 + 1.2 * (1 - s) ** 2,
    auditRate: 0.3,
    decisions: 3000,
  },
  { name: "A cliff below 0.8", risk: (s) => (s < 0.8 ? 0.5 : 0.015), auditRate: 0.2, decisions: 3000 },
  { name: "Just over the bound at every score", risk: () => 0.055, auditRate: 0.3, decisions: 1000 },
  { name: "Held-up work is mostly fine", risk: () => 0.02, auditRate: 0.25, decisions: 2000 },
  {
    name: "People praise good work unasked",
    risk: (s) => 0.02 + (1 - s) ** 2,
    auditRate: 0.3,
    volunteered: [0.5, 0.05],
    decisions: 3000,
  },
];

/** A linear congruential generator is enough here, and the same everywhere. */
function generator(seed: number) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

function draw(world: World, random: () => number, size: number) {
  return Array.from({ length: size }, () => {
    const score = random() < 0.5 ? 1 : roundScore(1 - 0.5 * random() ** 1.5);
    return { score, bad: random() < world.risk(score) };
  });
}

function missRate(rows: { score: number; bad: boolean }[], floor: number) {
  const accepted = rows.filter((row) => row.score >= floor);
  return accepted.filter((row) => row.bad).length / accepted.length;
}

/** Tunes on many histories of one world, and holds each proposal against fresh outcomes from it. */
export function simulate(world: World, trials: number, maxMiss = 0.05) {
  const random = generator(world.name.length * 7919);
  const fresh = draw(world, random, 200_000);
  const floors = Array.from({ length: 11 }, (_, step) => roundScore(0.5 + step / 20));
  const truth = new Map(floors.map((floor) => [floor, missRate(fresh, floor)]));
  const breaks = (floor: number | undefined) => floor !== undefined && (truth.get(floor) ?? 1) > maxMiss;
  const tally = { proposed: 0, broken: 0, naiveBroken: 0, heldUp: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const history = draw(world, random, world.decisions).map(({ score, bad }) => {
      const accepted = score >= DEFAULT_POLICY.retryBelow;
      const audited = accepted && random() < world.auditRate;
      const seen = audited || random() < (accepted ? (world.volunteered?.[Number(bad)] ?? 0) : 0.8);
      const label = seen ? (bad ? "bad" : "good") : null;
      return judged({ score, audited, label, action: accepted ? "accept" : "escalate" });
    });
    const floor = proposePolicy(history, { current: DEFAULT_POLICY, maxMiss }).proposed?.retryBelow;
    const seen = history
      .filter((row) => row.label)
      .map((row) => ({ score: row.score ?? 0, bad: row.label === "bad" }));
    tally.naiveBroken += Number(breaks(floors.find((naive) => missRate(seen, naive) <= maxMiss)));
    if (floor === undefined) continue;
    tally.proposed++;
    tally.broken += Number(breaks(floor));
    tally.heldUp += history.filter((row) => (row.score ?? 0) < floor).length / history.length;
  }
  const best = floors.find((floor) => !breaks(floor));
  const leastHeldUp =
    best === undefined ? null : fresh.filter((row) => row.score < best).length / fresh.length;
  return { ...tally, heldUp: tally.proposed > 0 ? tally.heldUp / tally.proposed : null, leastHeldUp };
}
