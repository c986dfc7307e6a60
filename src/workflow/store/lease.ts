import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { codeOf } from "../../platform/errors.js";
import { newId } from "../../platform/ids.js";
import type { Queries } from "../../platform/store/database.js";
import { NOT_OVER, NOT_PAUSED, type RunRow } from "./run-row.js";

const LEASE_MS = 60_000;
export const HEARTBEAT_MS = 5000;

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that nobody has reaped still takes signals.
    return process.platform !== "linux" || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Whether a process drives the run. A dead one on this machine is known at once, and elsewhere when its lease ends. */
export function hasLiveOwner({ owner, heartbeat_at }: Pick<RunRow, "owner" | "heartbeat_at">): boolean {
  if (!owner || Date.now() - (heartbeat_at ?? 0) > LEASE_MS) return false;
  const [host, pid] = JSON.parse(owner) as [string, number];
  return host !== hostname() || isRunning(pid);
}

/** Takes the run unless it is paused or a live process has it. Of several rivals, one gets a token. */
export async function claim(db: Queries, row: RunRow): Promise<string | undefined> {
  if (hasLiveOwner(row)) return undefined;
  const owner = JSON.stringify([hostname(), process.pid, newId("lease")]);
  const now = Date.now();
  const won = await db.run(
    `UPDATE runs SET owner = ?, heartbeat_at = ?, updated_at = ?, status = 'running', stopped_by = NULL, reason = NULL
     WHERE id = ? AND COALESCE(owner, '') = ? AND ${NOT_OVER} AND ${NOT_PAUSED}`,
    [owner, now, now, row.id, row.owner ?? ""],
  );
  return won === 1 ? owner : undefined;
}

/** False if another process has taken the run. */
export async function renew(db: Queries, run: string, owner: string): Promise<boolean> {
  return (
    (await db.run("UPDATE runs SET heartbeat_at = ? WHERE id = ? AND owner = ?", [
      Date.now(),
      run,
      owner,
    ])) === 1
  );
}

export async function release(db: Queries, run: string, owner: string): Promise<void> {
  await db.run("UPDATE runs SET owner = NULL, activity = NULL, updated_at = ? WHERE id = ? AND owner = ?", [
    Date.now(),
    run,
    owner,
  ]);
}
