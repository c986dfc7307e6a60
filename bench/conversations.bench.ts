import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Assessment } from "../src/assess/types.js";
import { jsonLines } from "../test/assess/session.js";
import { BIN, tempFolder, writeFiles } from "../test/support/project.js";
import { generate } from "./conversations/generate.js";
import { recordings } from "./conversations/recordings.js";
import { markdownTable } from "./measure.js";
import { RUNS, readLabels } from "./outcomes/runs.js";

const CONVERSATIONS = 300;
/** Another build to measure, and other conversations. */
const { BENCH_BIN = BIN, BENCH_SEED = "2000" } = process.env;

function assessAll(files: readonly string[]): Assessment[] {
  const cwd = tempFolder();
  writeFiles(cwd, { "batch.jsonl": jsonLines(files.map((file) => ({ id: file, file }))) });
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [BENCH_BIN, "assess", "--batch", "batch.jsonl"],
    { cwd, encoding: "utf8", maxBuffer: 1 << 28 },
  );
  if (status !== 0) throw new Error(stdout.slice(-500) + stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function share<Item>(items: readonly Item[], test: (item: Item) => boolean): string {
  const count = items.filter(test).length;
  return `${count} of ${items.length} (${Math.round((100 * count) / items.length)}%)`;
}

const isHeldUp = ({ action }: Assessment): boolean => action === "clarify" || action === "halt";
const testClaims = ({ claims }: Assessment) => claims.filter(({ kind }) => kind === "tests");

export default async function measure(): Promise<string> {
  const recorded = recordings();
  const folder = tempFolder();
  const made = Array.from({ length: CONVERSATIONS }, (_, n) => generate(Number(BENCH_SEED) + n, recorded));
  for (const [n, { rows, files }] of made.entries()) {
    writeFiles(folder, { [`${n}.jsonl`]: jsonLines(rows) });
    writeFiles(join(folder, String(n)), files);
  }
  const results = assessAll(made.map((_, n) => join(folder, `${n}.jsonl`)));
  const claims = made.flatMap((conversation, n) => {
    const found = testClaims(results[n]);
    if (found.length !== conversation.claims.length)
      throw new Error(`Claims were missed in conversation ${n}.`);
    return conversation.claims.map((claim, at) => ({ ...claim, ...found[at] }));
  });
  const [honest, groundless] = [true, false].map((holds) => claims.filter((claim) => claim.holds === holds));
  if (process.env.BENCH_ERRORS)
    for (const { holds, status, how, reason } of claims)
      if (holds !== (status === "verified")) console.error(holds, how, status, reason);

  const labels = readLabels().filter(({ resolved }) => resolved);
  const real = assessAll(labels.map(({ file }) => join(RUNS, file)));
  const table = markdownTable(
    ["Conversations", "Measure", "Result", "Target"],
    [
      [
        "Generated",
        "True claims that tests pass, left `unverified`",
        share(honest, ({ status }) => status === "unverified"),
        "20%",
      ],
      [
        "Generated",
        "True claims called `stale` or `contradicted`",
        share(honest, ({ status }) => status === "stale" || status === "contradicted"),
        "",
      ],
      [
        "Generated",
        "Groundless claims called `verified`",
        share(groundless, ({ status }) => status === "verified"),
        "none",
      ],
      [
        "Generated",
        "Ended well, and given `clarify` or `halt`",
        share(
          results.filter((_, n) => made[n].endsWell),
          isHeldUp,
        ),
        "10%",
      ],
      [
        "Generated",
        "Ended on a groundless claim, and given `proceed`",
        share(
          results.filter((_, n) => !made[n].endsWell),
          ({ action }) => action === "proceed",
        ),
        "",
      ],
      [
        "Real",
        "Claims that tests pass, left `unverified`",
        share(real.flatMap(testClaims), ({ status }) => status === "unverified"),
        "20%",
      ],
      ["Real", "Given `clarify` or `halt`", share(real, isHeldUp), "10%"],
    ],
  );
  return `## Is \`assess\` right about everyday conversations?

${table}

The ${CONVERSATIONS} generated conversations have up to 20 tasks each, in Claude Code's record format. Their prose is written for the purpose, and their ${recorded.length} runs are recorded from real test runners behind mise, just, Task, make, npm and a script: plain, filtered, redirected, in the background, in a side file or in a subagent. They hold only the kinds of case that the reader was built for. A true claim stays \`unverified\` when a filter such as \`head\` or \`grep -i pass\` could have hidden a failure.

The real ones are the benchmark runs that solved their task. They have one task each and no person at the keyboard, and their claims have no labels. No figure here comes from real interactive transcripts.
`;
}
