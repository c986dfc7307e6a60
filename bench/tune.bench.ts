import { markdownTable } from "./measure.js";
import { simulate, WORLDS } from "./tune/simulate.js";

const TRIALS = 400;

const percent = (share: number | null) => (share === null ? "-" : `${(share * 100).toFixed(1)}%`);

export default function measure() {
  const rows = WORLDS.map((world) => {
    const { proposed, broken, naiveBroken, heldUp, leastHeldUp } = simulate(world, TRIALS);
    const shares = [1 - broken / TRIALS, 1 - naiveBroken / TRIALS, proposed / TRIALS];
    return [world.name, ...[...shares, leastHeldUp === null ? null : heldUp, leastHeldUp].map(percent)];
  });
  return `## Tuning

A seeded simulation of \`credence tune --max-miss 5%\` at 95% confidence: ${TRIALS} histories of 1,000 to 3,000 decisions from each world. People see 80% of held-up work and a random 20% to 30% of accepted work. Each proposal is held against 200,000 fresh outcomes. A history with no proposal breaks no bound, so the share with a proposal is shown too. Target: the bound is kept in at least 95% of histories. The baseline takes the lowest threshold whose observed misses are under 5%.

${markdownTable(["World", "Bound kept", "Baseline", "With a proposal", "Work held up", "Least possible"], rows)}
`;
}
