import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MODELS } from "../test/research/support.js";
import { DATA } from "../test/support/places.js";
import { BIN, tempFolder } from "../test/support/project.js";
import { serve } from "../test/web/server.js";
import { PAPERS } from "./claims/paper-claims.js";
import { markdownTable, quantile } from "./measure.js";

const PDF = join(DATA, "research/pdf/2020.acl-main.447.pdf");
const QUESTIONS =
  "How large is S2ORC? How are PDFs parsed? Which papers are removed? How are citations linked?";
const DRAFT = PAPERS.flatMap(({ pairs }) => pairs.flat()).join("\n\n");
const SLOW_FILE = "A *long* [file](x) goes on.\n\n".repeat(300_000);
const SAMPLE_MS = 2500;
const PAUSE_MS = 10;

/** Milliseconds from Ctrl-C to the command's end, when it is sent in the middle of the work. */
async function timeToExit(args: string[]): Promise<number> {
  const child = spawn(process.execPath, [BIN, ...args], { stdio: "ignore" });
  const exited = once(child, "exit");
  await sleep(SAMPLE_MS);
  if (child.exitCode !== null) throw new Error(`credence ${args[0]} ended before it could be stopped.`);
  const started = performance.now();
  child.kill("SIGINT");
  await exited;
  return performance.now() - started;
}

export default async function measure(): Promise<string> {
  const folder = tempFolder();
  const server = await serve(folder, { args: ["--rate-limit", "100000000"] });
  async function api(path: string, body?: string | Buffer) {
    const headers = { authorization: `Bearer ${server.token}` };
    const response = await fetch(`${server.url}/api${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body,
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return JSON.parse(await response.text());
  }
  async function sample(): Promise<number[]> {
    const times: number[] = [];
    for (const end = Date.now() + SAMPLE_MS; Date.now() < end; await sleep(PAUSE_MS)) {
      const started = performance.now();
      await api("/inbox?limit=1");
      times.push(performance.now() - started);
    }
    return times;
  }
  const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
  const rows: string[][] = [];
  async function during(name: string, request: object, command: string[]): Promise<void> {
    const idle = await sample();
    const { id } = await api("/jobs", JSON.stringify(request));
    const busy = await sample();
    const started = performance.now();
    const { status } = await api(`/jobs/${id}/stop`, "{}");
    const stopped = performance.now() - started;
    if (status !== "stopped") throw new Error(`${name} was ${status} before it could be stopped.`);
    idle.push(...(await sample()));
    const [before, meanwhile] = [quantile(idle, 0.5), quantile(busy, 0.5)];
    const tails = [idle, busy].map((times) => ms(quantile(times, 0.99))).join(" / ");
    const ratio = `${(meanwhile / before).toFixed(2)} ×`;
    rows.push([
      name,
      `${ms(before)} / ${ms(meanwhile)}`,
      ratio,
      tails,
      ms(stopped),
      ms(await timeToExit(command)),
    ]);
  }
  try {
    symlinkSync(MODELS, join(process.env.CREDENCE_HOME ?? "", "models"));
    await api("/kbs/default/documents?name=paper.pdf", readFileSync(PDF));
    const [slow, draft] = [join(folder, "slow.md"), join(folder, "draft.md")];
    writeFileSync(slow, SLOW_FILE);
    writeFileSync(draft, DRAFT);
    await api("/kbs/slow/uploads?name=slow.md", SLOW_FILE);
    const { id } = await api("/kbs/default/drafts?name=draft.md", DRAFT);
    await sample();
    await during("Research, with the models", { kind: "research", instruction: QUESTIONS }, [
      "research",
      QUESTIONS,
    ]);
    await during("A fact check, with the models", { kind: "factcheck", draft: id }, ["factcheck", draft]);
    await during("Parsing 9 MB of Markdown", { kind: "ingest", kb: "slow" }, [
      "kb",
      "add",
      slow,
      "--kb",
      "slow",
    ]);
  } finally {
    await server.stop();
  }
  return `## Long work in the server

${markdownTable(["During", "p50, idle / busy", "Ratio", "p99, idle / busy", "Stop, in the API", "Ctrl-C, in the CLI"], rows)}

One client asks for \`GET /api/inbox?limit=1\` every ${PAUSE_MS} ms, for ${SAMPLE_MS / 1000} s during the job, and as long before and after it. The job is then stopped, and so is the same work in the CLI, in the middle of loading or running a model or of parsing. The targets are a ratio of 2 and a stop within a second.
`;
}
