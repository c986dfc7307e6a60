import { resolve } from "node:path";
import type { Command } from "commander";
import { oneLine } from "../../assess/render.js";
import { HOSTS } from "../../hosts/adapters/index.js";
import { type Audit, type AuditCounts, audit } from "../../hosts/audit.js";
import { action } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import { style, table } from "../style.js";

const DAY_MS = 86_400_000;
const GROUPS_SHOWN = 25;
const AGENTS = HOSTS.flatMap(({ title, transcriptFolders }) => (transcriptFolders ? title : [])).join(", ");

function share({ verified, claims }: AuditCounts): string {
  return claims === 0 ? "0" : `${verified} (${Math.round((100 * verified) / claims)}%)`;
}

function auditText({ folders, totals, groups, worst, skipped }: Audit): string {
  const unread = skipped.slice(0, 5).map(({ reason }) => style.dim(`Skipped: ${reason}`));
  if (totals.sessions === 0) {
    const where = folders.length > 0 ? `in ${folders.slice(0, 3).join(", ")}` : `of ${AGENTS}`;
    return [
      `Found no transcripts ${where}. Name a folder that holds some: credence audit DIR`,
      ...unread,
    ].join("\n");
  }
  const rows = groups
    .slice(0, GROUPS_SHOWN)
    .map((group) =>
      [
        oneLine(group.project),
        group.agent,
        group.sessions,
        group.claims,
        share(group),
        group.unknown,
        group.stale,
        group.unverified,
        group.contradicted,
      ].map(String),
    );
  const header = [
    "Project",
    "Agent",
    "Sessions",
    '"Done"',
    "With evidence",
    "Unknown",
    "Stale",
    "No evidence",
    "Contradicted",
  ].map(style.bold);
  const cases = worst.map(({ status, text, reason, file, step }) => {
    const label = (status === "contradicted" ? style.red : style.yellow)(status);
    return `- ${label}: "${oneLine(text, 100)}"\n  ${oneLine(reason, 200)}\n  ${style.dim(`${file}, step ${step}`)}`;
  });
  return [
    `Of ${totals.claims} "done" claims in ${totals.sessions} sessions, ${share(totals)} had a passing run behind them.${totals.unknown > 0 ? ` For ${totals.unknown} more, something was run and the transcript cannot tell.` : ""}`,
    table([header, ...rows]),
    groups.length > GROUPS_SHOWN && `${groups.length - GROUPS_SHOWN} more rows are in --json.`,
    cases.length > 0 && `Worst cases (open one with \`credence assess FILE\`):\n${cases.join("\n")}`,
    unread.join("\n"),
    cases.length > 0 && "To have the work checked before an agent stops, run `credence init` in the project.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function define(command: Command): void {
  command
    .argument("[dir]", `where to look (default: the sessions of ${AGENTS})`)
    .option("--days <n>", "only sessions of the last N days", wholeNumber(1))
    .option("--limit <n>", "how many of the worst cases to list", wholeNumber(0, 10_000), 10)
    .addHelpText(
      "after",
      examples("credence audit", "credence audit --days 7", "credence audit ./agent-logs"),
    )
    .action(
      action(async (io, dir: string | undefined, { days, limit }: { days?: number; limit: number }) => {
        const result = await audit({
          folder: dir === undefined ? undefined : resolve(dir),
          since: days && Date.now() - days * DAY_MS,
          limit,
          signal: io.signal,
          progress: (done, total) =>
            done > 0 && done % 100 === 0 && io.progress(`Read ${done} of ${total} files`),
        });
        io.result(result, () => auditText(result));
      }),
    );
}
