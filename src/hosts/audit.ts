import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DONE_STATUSES, type DoneClaim, type DoneStatus, doneClaimsOf } from "../assess/done-claims.js";
import { isCredenceError, messageOf } from "../platform/errors.js";
import { maskSecrets } from "../platform/secrets.js";
import { readTranscript } from "../transcript/read.js";
import { findTranscripts, transcriptFolders } from "./audit-files.js";
import { checkFinder } from "./project-checks.js";

/** `claims` counts the turns that ended on "done". The five statuses add up to it. */
export type AuditCounts = Record<"sessions" | "claims" | DoneStatus, number>;

export interface AuditCase extends Omit<DoneClaim, "record"> {
  file: string;
  project: string;
  agent: string;
}

/** The JSON of `credence audit`. */
export interface Audit {
  /** Where it looked. */
  folders: string[];
  totals: AuditCounts;
  groups: (AuditCounts & { project: string; agent: string })[];
  /** Contradicted claims first, and of equals the latest. */
  worst: AuditCase[];
  /** Files that could not be read. Those that are plainly something else are left out. */
  skipped: { path: string; reason: string }[];
}

export interface AuditOptions {
  /** Default: where the known agents keep their sessions. */
  folder?: string;
  /** Only files changed from this time on. */
  since?: number;
  /** How many of the worst cases. Default 10. */
  limit?: number;
  signal?: AbortSignal;
  progress?(done: number, total: number): void;
}

function noCounts(): AuditCounts {
  return { sessions: 0, claims: 0, verified: 0, stale: 0, contradicted: 0, unverified: 0, unknown: 0 };
}

function worstFirst(a: AuditCase, b: AuditCase): number {
  return DONE_STATUSES.indexOf(a.status) - DONE_STATUSES.indexOf(b.status) || (b.at ?? 0) - (a.at ?? 0);
}

/** Counts the "done" claims in saved transcripts by their evidence. It runs nothing, and records nothing. */
export async function audit({
  folder,
  since = 0,
  limit = 10,
  signal,
  progress,
}: AuditOptions = {}): Promise<Audit> {
  const folders = folder === undefined ? transcriptFolders() : [folder];
  const skipped: Audit["skipped"] = [];
  const skip = (path: string, error: unknown): void => void skipped.push({ path, reason: messageOf(error) });
  const files = folders.flatMap((root) => findTranscripts(root, skip)).sort();
  const totals = noCounts();
  const groups = new Map<string, Audit["groups"][number]>();
  const findChecks = checkFinder();
  const counted = new Set<string>();
  let worst: AuditCase[] = [];
  for (const [index, file] of files.entries()) {
    // Small files are read without a pause, in which Ctrl-C could be heard.
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    progress?.(index, files.length);
    try {
      if (statSync(file).mtimeMs < since) continue;
      const transcript = await readTranscript(file, { signal });
      if (transcript.events.length === 0) continue;
      const where = { project: transcript.cwd ?? dirname(file), agent: transcript.format };
      const key = JSON.stringify(where);
      const group = groups.get(key) ?? { ...where, ...noCounts() };
      groups.set(key, group);
      const known = transcript.cwd && existsSync(transcript.cwd) ? await findChecks(transcript.cwd) : [];
      // A fork repeats the turns of its parent.
      const claims = doneClaimsOf(transcript, known).flatMap(({ record, ...claim }) => {
        const turn = JSON.stringify([record, claim.text, claim.status, where]);
        if (record && counted.has(turn)) return [];
        counted.add(turn);
        return claim;
      });
      for (const counts of [group, totals]) {
        counts.sessions++;
        counts.claims += claims.length;
        for (const { status } of claims) counts[status]++;
      }
      const cases = claims
        .filter(({ status }) => status !== "verified" && status !== "unknown")
        .map((claim) => ({ file, ...where, ...claim }));
      worst = [...worst, ...cases].sort(worstFirst).slice(0, limit);
    } catch (error) {
      signal?.throwIfAborted();
      if (!isCredenceError(error) || !["unknown-format", "empty-input"].includes(error.code))
        skip(file, error);
    }
  }
  return {
    folders,
    totals,
    groups: [...groups.values()].sort((a, b) => b.claims - a.claims),
    worst: worst.map((claim) => ({
      ...claim,
      text: maskSecrets(claim.text),
      reason: maskSecrets(claim.reason),
    })),
    skipped,
  };
}
