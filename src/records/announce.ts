import type { NotifySpec } from "../platform/config/settings/agents.js";
import { messageOf } from "../platform/errors.js";
import { runShell } from "../platform/process.js";
import type { Queries } from "../platform/store/database.js";
import type { InboxItem } from "./inbox-item.js";

const TIMEOUT_MS = 10_000;

/** Enough to find and rank the item. The diff and the evidence stay in the store. */
function notice({ id, run, reason, source, project, urgency }: InboxItem): string {
  // Chat webhooks show `text`, and read angle brackets in it as mentions and links.
  const text = `Credence needs you: ${reason.replace(/[<>]/g, "")} (credence inbox show ${id})`;
  return JSON.stringify({ id, run, reason, source, project, urgency, text });
}

async function byCommand(command: string, item: InboxItem, cwd: string): Promise<string | undefined> {
  const env = { ...process.env, CREDENCE_ITEM: item.id, CREDENCE_REASON: item.reason };
  const result = await runShell(command, { cwd, env, input: `${notice(item)}\n`, timeoutMs: TIMEOUT_MS });
  if (result.exitCode === 0) return undefined;
  return `notify.command failed (${result.exitCode ?? result.kind}): ${result.stderr.trim().slice(-200)}`;
}

async function byWebhook(url: string, item: InboxItem): Promise<string | undefined> {
  try {
    const headers = { "content-type": "application/json" };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, {
      method: "POST",
      headers,
      body: notice(item),
      redirect: "error",
      signal,
    });
    await response.body?.cancel();
    return response.ok ? undefined : `notify.webhook answered ${response.status}`;
  } catch (error) {
    return `notify.webhook could not be reached: ${messageOf(error)}`;
  }
}

/**
 * Tells people of a stored item, and resolves to what went wrong. The item is marked only afterwards,
 * so a crash or a failure can repeat an announcement and never loses one.
 */
export async function announce(
  db: Queries,
  item: InboxItem,
  notify: NotifySpec,
  cwd: string,
): Promise<string[]> {
  if (!(await db.get("SELECT 1 FROM inbox WHERE id = ? AND status = 'open' AND announced = 0", [item.id])))
    return [];
  const results = await Promise.all([
    notify.command && byCommand(notify.command, item, cwd),
    notify.webhook && byWebhook(notify.webhook, item),
  ]);
  const failures = results.filter((failure): failure is string => Boolean(failure));
  if (failures.length === 0) await db.run("UPDATE inbox SET announced = 1 WHERE id = ?", [item.id]);
  return failures;
}
