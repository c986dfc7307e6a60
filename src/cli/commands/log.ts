import { basename } from "node:path";
import type { Command } from "commander";
import { findRepository } from "../../platform/git.js";
import { type DecisionRecord, type Entry, getEntry, listEntries } from "../../records/journal.js";
import { action } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import { style, table } from "../style.js";
import { actionText, verdictText } from "../verdict-text.js";

interface Flags {
  all?: boolean;
  limit: number;
  run?: string;
  agent?: string;
}

function decisionJson({ id, at, project, run, agent, body }: Entry<DecisionRecord>): object {
  const { verdict, source, task, attempt, role = null } = body;
  return { ...verdict, id, at, project, run, agent, source, task, attempt, role };
}

function localTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace("T", " ");
}

function row({ id, at, project, body }: Entry<DecisionRecord>, withProject: boolean): string[] {
  const place = withProject ? [basename(project ?? "")] : [];
  const reason = body.verdict.reason.replace(/\s+/g, " ");
  return [
    style.dim(localTime(at)),
    id,
    ...place,
    body.source,
    actionText(body.verdict),
    reason.length > 90 ? `${reason.slice(0, 89)}…` : reason,
  ];
}

export function define(command: Command): void {
  command
    .argument("[id]", "show this entry in full")
    .option("--all", "list the decisions of every project, not only this one")
    .option("--limit <n>", "how many to list, newest first", wholeNumber(1, 100_000), 20)
    .option("--run <id>", "only those of this run or conversation")
    .option("--agent <name>", "only those on this agent's work")
    .addHelpText(
      "after",
      examples("credence log", "credence log --all --limit 100 --json", "credence log dec_7k2m9x4qab"),
    )
    .action(
      action(async (io, id: string | undefined, { all, ...query }: Flags) => {
        const db = await io.store();
        if (id) {
          const entry = await getEntry<DecisionRecord>(db, id);
          if (entry.kind !== "decision") return io.result(entry, () => JSON.stringify(entry, null, 2));
          const about = [localTime(entry.at), entry.project, entry.agent, entry.body.task]
            .filter(Boolean)
            .join("  ");
          return io.result(
            decisionJson(entry),
            () => `${verdictText({ ...entry.body.verdict, cached: false })}\n\n${style.dim(about)}`,
          );
        }
        const project =
          all || query.run ? undefined : (await findRepository(io.cwd).catch(() => undefined))?.project;
        const entries = await listEntries<DecisionRecord>(db, { ...query, kind: "decision", project });
        io.result(entries.map(decisionJson), () =>
          entries.length > 0
            ? table(entries.map((entry) => row(entry, project === undefined)))
            : `No decisions${project ? " in this project" : ""} yet. \`credence verify\` makes one.`,
        );
      }),
    );
}
