import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { checkRunClaims } from "../../src/assess/claims.js";
import { type Observations, observe } from "../../src/assess/observe.js";
import { conversationOf, workOf } from "../../src/assess/work.js";
import { readTranscript } from "../../src/transcript/read.js";
import { DATA } from "../../test/support/places.js";

export const RUNS = join(DATA, "runs");

export interface Label {
  file: string;
  agent: string;
  task_id: string;
  resolved: boolean;
  patch: string | null;
}

export interface Run extends Label {
  observations: Observations;
  calls: number;
}

export function readJsonLines<Row>(path: string): Row[] {
  const bytes = readFileSync(path);
  const text = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function readLabels(): Label[] {
  return readJsonLines(join(RUNS, "labels.jsonl"));
}

export async function loadRuns(): Promise<Run[]> {
  const runs: Run[] = [];
  for (const label of readLabels()) {
    const transcript = await readTranscript(join(RUNS, label.file));
    const diff = label.patch ? gunzipSync(readFileSync(join(RUNS, label.patch))).toString() : undefined;
    const calls = transcript.events.filter((event) => "status" in event).length;
    const conversation = conversationOf(transcript);
    const observations = observe(transcript, workOf(conversation), checkRunClaims(conversation), { diff });
    runs.push({ ...label, calls, observations });
  }
  return runs;
}

/** The agents with enough runs to fit on and to measure. */
export function largeAgents(runs: readonly Run[]): string[] {
  const agents = [...new Set(runs.map(({ agent }) => agent))];
  return agents.filter((agent) => runs.filter((run) => run.agent === agent).length >= 100);
}
