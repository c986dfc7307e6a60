import type { InboxItem, InboxSummary } from "../records/inbox-item.js";
import { describeProof, fails } from "../records/proof.js";
import { describeShown } from "../records/shown.js";
import { style, table } from "./style.js";

const MAX_DIFF_LINES = 200;

function age(since: number): string {
  const minutes = Math.floor((Date.now() - since) / 60_000);
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} d`;
}

export function renderInbox(items: readonly InboxSummary[]): string {
  if (items.length === 0) return "Nothing needs you.";
  const rows = items.map((item) => [
    style.bold(item.id),
    style.dim(age(item.createdAt)),
    item.status === "open" ? (item.project?.split("/").at(-1) ?? "") : item.status,
    item.reason.replace(/\s+/g, " ").slice(0, 140),
  ]);
  return `${table(rows)}\n\n${style.dim("credence inbox show ID gives the evidence.")}`;
}

function diffLine(line: string): string {
  if (/^(?:diff |@@|\+\+\+|---|index )/.test(line)) return style.dim(line);
  if (line.startsWith("+")) return style.green(line);
  return line.startsWith("-") ? style.red(line) : line;
}

function section(title: string, body: string | undefined): string[] {
  return body?.trim() ? [`${style.bold(title)}\n${body.trimEnd().replace(/^/gm, "  ")}`] : [];
}

/** All that is needed to decide, most telling first. */
export function renderItem(item: InboxItem, wholeDiff: boolean): string {
  const { id, verdict, answer } = item;
  const diff = item.diff?.trimEnd().split("\n") ?? [];
  const shown = wholeDiff ? diff : diff.slice(0, MAX_DIFF_LINES);
  const more =
    diff.length > shown.length ? [style.dim(`${diff.length - shown.length} more lines: add --full`)] : [];
  const findings = verdict?.findings.map(({ severity, file, line, message }) => [
    severity,
    [file, line].filter(Boolean).join(":"),
    message,
  ]);
  const about = [item.project, item.run, item.agent, `${age(item.createdAt)} ago`].filter(Boolean).join("  ");
  return [
    `${style.yellow(item.reason)}\n${style.dim(about)}`,
    ...section("Task", item.task),
    ...section("What was shown", verdict && describeShown(verdict)),
    ...section("Questions", item.questions?.join("\n")),
    ...section(
      "Checks",
      table(verdict?.checks.map((check) => [check.status, check.name, check.detail]) ?? []),
    ),
    ...section("Findings", table(findings ?? [])),
    ...(verdict?.proofs ?? [])
      .filter(fails)
      .flatMap((proof) =>
        section(
          describeProof(proof),
          [...Object.entries(proof.files).flat(), `$ ${proof.run}`, proof.output ?? ""].join("\n"),
        ),
      ),
    ...section(
      "Tried",
      table(
        item.attempts?.map((tried) => [`${tried.who} #${tried.attempt}`, tried.action, tried.summary]) ?? [],
      ),
    ),
    ...section("The agent said", item.message),
    ...section("Diff", [...shown.map(diffLine), ...more].join("\n")),
    ...section("The work is in", item.place),
    answer
      ? `${item.status} by ${answer.by}${answer.text ? `: ${answer.text}` : ""}`
      : `credence inbox approve ${id}\ncredence inbox reject ${id} "why"\ncredence inbox guide ${id} "what to do instead"`,
  ].join("\n\n");
}
