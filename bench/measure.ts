/** The value below which the share `q` of `values` lies. */
export function quantile(values: readonly number[], q: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(q * sorted.length))] ?? Number.NaN;
}

/** Median milliseconds of each task. The tasks take turns, so that load on the machine hits all alike. */
export async function interleaved<Name extends string>(
  tasks: Record<Name, () => unknown>,
  rounds: number,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => unknown>(tasks).map(([name, task]) => ({
    name,
    task,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { task, times } of runs) {
      const started = performance.now();
      await task();
      times.push(performance.now() - started);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, quantile(times, 0.5)])) as Record<
    Name,
    number
  >;
}

/** The chance that a positive outscores a negative, with ties counted as half. */
export function auroc(rows: readonly { score: number; positive: boolean }[]): number {
  const positives = rows.filter((row) => row.positive);
  const negatives = rows.filter((row) => !row.positive);
  let wins = 0;
  for (const p of positives) for (const n of negatives) wins += (Math.sign(p.score - n.score) + 1) / 2;
  return wins / (positives.length * negatives.length);
}

export function markdownTable(
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): string {
  return [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
