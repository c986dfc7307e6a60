import { existsSync } from "node:fs";
import { loadConfig } from "../../platform/config/config.js";
import { editConfig } from "../../platform/config/edit.js";
import { CredenceError } from "../../platform/errors.js";
import type { InboxItem } from "../../records/inbox-item.js";
import { parseGrant } from "./grants.js";

/**
 * Adds the `allow` entry that excuses one of an item's findings from now on, and gives the file's path.
 * `allow` is that finding's own, so a caller can allow nothing but what was found, where it was found.
 */
export async function allowAlways(item: InboxItem, allow: string, reason: string): Promise<string> {
  if (!item.verdict?.findings.some((finding) => finding.allow === allow))
    throw new CredenceError("not-found", `${item.id} has no finding that "${allow}" would excuse.`);
  // A run's worktree is Credence's own, and goes when the run ends.
  const folders = [item.source === "run" ? undefined : item.place, item.project];
  const folder = folders.find((each) => each && existsSync(each));
  if (!folder) {
    const message = `The project is not on this machine. Add ${allow} under \`allow\` in its credence.yaml.`;
    throw new CredenceError("not-found", message);
  }
  const { kind, paths } = parseGrant(allow);
  const entries = (await loadConfig(folder)).allow;
  const isThere = entries.some(
    (entry) => entry.kind === kind && !entry.until && String(entry.path ?? "") === String(paths),
  );
  const value = { kind, ...(paths[0] && { path: paths[0] }), reason };
  return (await editConfig(folder, isThere ? [] : [{ path: ["allow", entries.length], value }])).path;
}
