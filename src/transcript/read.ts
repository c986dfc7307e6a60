import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { decodeText, withUnixLineEnds } from "../platform/encoding.js";
import { codeOf, messageOf } from "../platform/errors.js";
import { isZstd, readChunks, splitLines } from "../platform/lines.js";
import type { Transcript } from "./events.js";
import { Log, TRANSCRIPT_BUDGET } from "./log.js";
import { createParser, MAX_DOCUMENT, type Parser } from "./parse.js";
import { geminiProjectOf, readSideFiles } from "./side-files.js";

const SMALL = 2 * 1024 * 1024;
const PROSE = /\.(?:txt|md)$/i;

/** A small file, whole. Streaming one would cost more than parsing it, which matters in a batch. */
function readSmall(path: string): Buffer | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > SMALL) return undefined;
    let bytes = readFileSync(path);
    if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
      // Gzip ends with the size of its content.
      const chunkSize = Math.min(bytes.readUInt32LE(bytes.length - 4), SMALL) + 64;
      bytes = gunzipSync(bytes, { chunkSize, maxOutputLength: 8 * SMALL });
    }
    return isZstd(bytes) ? undefined : bytes;
  } catch {
    return undefined;
  }
}

function parseText(content: string, parser: Parser): Transcript {
  for (const [index, text] of content.replace(/\n$/, "").split("\n").entries())
    parser.line({ number: index + 1, text });
  return parser.end();
}

async function readOne(path: string, signal?: AbortSignal, budget?: number): Promise<Transcript> {
  const parser = createParser(path === "-" ? "The input" : path, budget);
  const small = path === "-" ? undefined : readSmall(path);
  if (small && PROSE.test(path))
    return parseText((await import("../platform/document-text.js")).decodeDocument(small), parser);
  if (small) return parseText(decodeText(small), parser);
  let damaged = false;
  async function* chunks(): AsyncGenerator<Buffer> {
    let started = false;
    try {
      for await (const chunk of readChunks(path)) {
        signal?.throwIfAborted();
        started = true;
        yield chunk;
      }
    } catch (error) {
      damaged = started && error instanceof Error && codeOf(error.cause)?.startsWith("Z_") === true;
      if (!damaged) throw error;
    }
  }
  const isDocument = /\.(?:json|traj)(?:\.gz|\.zst)?$/i.test(path);
  for await (const line of splitLines(chunks(), isDocument ? { maxBytes: MAX_DOCUMENT } : {}))
    parser.line(line);
  const transcript = parser.end();
  if (damaged)
    transcript.warnings.push("The gzip data is cut off or damaged. What came before that was read.");
  return transcript;
}

/** Claude Code keeps each subagent's steps in `SESSION/subagents/`, beside `SESSION.jsonl`. */
async function addSubagents(transcript: Transcript, folder: string, signal?: AbortSignal): Promise<void> {
  if (!existsSync(folder)) return;
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.jsonl(?:\.gz|\.zst)?$/.test(file),
  );
  // Some versions also repeat part of each subagent's steps in its parent's file.
  if (files.length > 0) transcript.events = transcript.events.filter(({ subagent }) => !subagent);
  for (const file of files.sort()) {
    try {
      const child = await readOne(join(folder, file), signal, TRANSCRIPT_BUDGET / files.length);
      for (const event of child.events) transcript.events.push({ ...event, subagent: true });
      transcript.warnings.push(...child.warnings.map((warning) => `${file}: ${warning}`));
      if (!transcript.usage || !child.usage) continue;
      transcript.usage.inputTokens += child.usage.inputTokens;
      transcript.usage.outputTokens += child.usage.outputTokens;
    } catch (error) {
      signal?.throwIfAborted();
      transcript.warnings.push(`A subagent's file was skipped: ${messageOf(error)}`);
    }
  }
}

/** Puts subagents' steps among their parent's, by time, and leaves out the branches that the user left. */
function settle(transcript: Transcript): Transcript {
  const { events } = transcript;
  if (!events.some(({ subagent, abandoned }) => subagent || abandoned)) return transcript;
  const jobs = events.flatMap((job, index) => {
    if (job.kind !== "command" || !job.endedAfter) return [];
    return { job, last: events[index + job.endedAfter - job.step] };
  });
  // A subagent's own file has no parent in it.
  if (events.every(({ subagent }) => subagent)) for (const event of events) delete event.subagent;
  else if (events.some(({ subagent }) => subagent) && events.every(({ at }) => at !== undefined))
    events.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  let isLeft = false;
  let steps = 0;
  transcript.events = events.filter((event) => {
    if (!event.subagent) isLeft = event.abandoned === true;
    event.step = isLeft ? steps : ++steps;
    return !isLeft;
  });
  for (const { job, last } of jobs) job.endedAfter = last?.step ?? job.step;
  return transcript;
}

/** Reads a file, or stdin for `-`, in any known format. Throws `unknown-format` for other structured data. */
export async function readTranscript(
  path: string,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Transcript> {
  const transcript = await readOne(path, signal);
  if (transcript.format === "claude-code") {
    const folder = path.replace(/\.jsonl(?:\.gz|\.zst)?$/i, "");
    await addSubagents(transcript, join(folder, "subagents"), signal);
    await readSideFiles(transcript.events, folder);
  }
  if (transcript.format === "gemini-cli") transcript.cwd ??= await geminiProjectOf(path);
  return settle(transcript);
}

/** As `readTranscript`, for content that is already in memory. */
export async function parseTranscript(content: string): Promise<Transcript> {
  return settle(parseText(withUnixLineEnds(content.replace(/^\uFEFF/, "")), createParser("The text")));
}

/** Takes text as the agent's own words, without looking for a format. */
export function proseTranscript(text: string): Transcript {
  const { transcript } = new Log("text");
  if (text.trim()) transcript.events.push({ kind: "agent", text: withUnixLineEnds(text).trim(), step: 1 });
  return transcript;
}
