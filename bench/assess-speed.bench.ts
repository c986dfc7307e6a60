import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { edits, jsonLines, runs, says } from "../test/assess/session.js";
import { BIN, tempFolder } from "../test/support/project.js";
import { interleaved, markdownTable } from "./measure.js";
import { RUNS, readLabels } from "./outcomes/runs.js";

const MEGABYTE = 1024 * 1024;

const BARE = `
const fs = require("fs"), zlib = require("zlib");
for (const line of fs.readFileSync(process.argv[1], "utf8").trim().split("\\n")) {
  const { file } = JSON.parse(line);
  const text = zlib.gunzipSync(fs.readFileSync(file)).toString();
  if (file.endsWith(".json.gz")) JSON.parse(text);
  else for (const row of text.split("\\n")) if (row) JSON.parse(row);
}`;
const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function node(cwd: string, ...args: string[]): { stdout: string; stderr: string } {
  const result = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 256 * MEGABYTE });
  if (result.status !== 0 && result.status !== 3) throw new Error(result.stdout + result.stderr);
  return result;
}

function peakMegabytes(folder: string, ...args: string[]): number {
  return Math.round(Number(node(folder, "--import", REPORT_PEAK, ...args).stderr.trim()) / 1024);
}

export default async function measure(): Promise<string> {
  const folder = tempFolder();
  const batch = join(folder, "batch.jsonl");
  const labels = readLabels();
  writeFileSync(batch, jsonLines(labels.map(({ file }) => ({ id: file, file: join(RUNS, file) }))));
  const assessAll = (): void => {
    const scored = node(folder, BIN, "assess", "--batch", batch).stdout.match(
      /^\{"id":"[^"]+","format"/gm,
    )?.length;
    if (scored !== labels.length) throw new Error(`Only ${scored} of ${labels.length} runs were scored.`);
  };
  const times = await interleaved({ bare: () => node(folder, "-e", BARE, batch), assess: assessAll }, 3);

  const big = join(folder, "big.jsonl");
  const output = "✓ a test that passes, and takes up a line\n".repeat(120);
  writeFileSync(big, "");
  while (statSync(big).size < 600 * MEGABYTE) {
    const rounds = Array.from({ length: 500 }, (_, n) => [
      says(`It might be case ${n}.`),
      edits("a.ts"),
      runs("npm test", output),
    ]);
    appendFileSync(big, jsonLines(...rounds.flat()));
  }
  const peak = peakMegabytes(folder, BIN, "assess", big, "--json");
  rmSync(big);

  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  const table = markdownTable(
    ["", "Baseline", "`assess`", "Target"],
    [
      [
        `\`--batch\` over ${labels.length} runs`,
        `${seconds(times.bare)} to unzip and \`JSON.parse\``,
        `${seconds(times.assess)}, **${(times.assess / times.bare).toFixed(1)}×**`,
        "4×",
      ],
      [
        "Peak memory on a 600 MB transcript",
        `${peakMegabytes(folder, "-e", "0")} MB for \`node -e 0\``,
        `**${peak} MB**`,
        "300 MB",
      ],
    ],
  );
  return `## Speed and memory of \`assess\`

${table}

Times are medians of 3 interleaved runs of whole processes. The large transcript is a generated Claude Code session.
`;
}
