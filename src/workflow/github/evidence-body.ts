import { describeExcuse, describeFinding } from "../../records/findings.js";
import type { InboxSummary } from "../../records/inbox-item.js";
import type { DecisionRecord } from "../../records/journal.js";
import { describeProof, type Proof } from "../../records/proof.js";
import { describeShown } from "../../records/shown.js";
import type { Verdict } from "../../records/verdict.js";
import { markdownBlock, markdownText } from "../../text/markdown.js";
import { titleOf } from "../flow/prompt.js";

export interface RunEvidence {
  run: string;
  task: string | null;
  issue?: string;
  /** The accepted commit, and the trees of the commits that lead to it. */
  head: string;
  trees: readonly string[];
  /** All of the run's, oldest first. */
  decisions: readonly DecisionRecord[];
  items: readonly InboxSummary[];
  /** Somebody has committed to the branch since. */
  moved: boolean;
}

// GitHub takes a body of 65,536 characters.
const MAX_SECTION_CHARS = 9000;
const MAX_LINE_CHARS = 500;

function line(text: string): string {
  return markdownText(text.length > MAX_LINE_CHARS ? `${text.slice(0, MAX_LINE_CHARS)}…` : text);
}

function section(title: string, entries: readonly string[], heading = ""): string[] {
  const distinct = [...new Set(entries)];
  let room = MAX_SECTION_CHARS;
  const fitting = distinct.filter((entry) => {
    room -= entry.length + 1;
    return room >= 0;
  });
  const rest = distinct.length > fitting.length ? `\n\n…and ${distinct.length - fitting.length} more.` : "";
  return distinct.length > 0 ? [`## ${title}\n\n${heading}${fitting.join("\n")}${rest}`] : [];
}

function proofEntry(proof: Proof): string {
  const files = Object.entries(proof.files).map(([path, text]) => `# ${path}\n${text}`);
  return `${line(describeProof(proof))}\n\n${markdownBlock([...files, `$ ${proof.run}`].join("\n\n").slice(0, 2500))}\n`;
}

function uncheckedIn({ checks, findings, unreached = [], shown }: Verdict): string[] {
  return [
    ...checks.flatMap(({ name, status, detail }) =>
      status === "skipped" || status === "inconclusive" ? `${name} was ${status}: ${detail}` : [],
    ),
    ...checks.flatMap(({ name, selected }) =>
      selected && selected.ran < selected.total
        ? `${name} ran ${selected.ran} of ${selected.total} tests.`
        : [],
    ),
    ...unreached.map(({ name, file, line }) => `No test ran ${name} (${file}:${line}).`),
    ...findings.flatMap((finding) => (finding.severity === "doubt" ? describeFinding(finding) : [])),
    ...(shown === "fix"
      ? []
      : ["No test is shown to fail without this change, so no check shows that the task is done."]),
  ];
}

/** The body of a run's pull request. It rests only on the last decision of each role on work that is in the branch. */
export function evidenceBody({
  run,
  task,
  issue,
  head,
  trees,
  decisions,
  items,
  moved,
}: RunEvidence): string {
  const delivered = decisions.filter(({ verdict }) => trees.includes(verdict.tree));
  const standing = [
    ...new Map(delivered.map((one) => [`${one.verdict.tree}\0${one.role}`, one])).values(),
  ].filter(
    ({ verdict }, at, all) =>
      verdict.action === "accept" ||
      !all
        .slice(at + 1)
        .some((later) => later.verdict.tree === verdict.tree && later.verdict.action !== "accept"),
  );
  // A review alone says nothing of what tests reach.
  const tested = standing.filter(({ verdict }) =>
    verdict.checks.some(({ type, status }) => type !== "agent" && status !== "skipped"),
  );
  const about = (one: DecisionRecord): string => (tested.length > 1 ? `${titleOf(one.task ?? "")}: ` : "");
  const bullets = (texts: string[]): string[] => texts.map((text) => `- ${line(text)}`);
  const shown = tested.map(
    (one) =>
      about(one) +
      (describeShown({ shown: one.verdict.shown }) || "Whether a test reaches this change was not measured."),
  );
  const checks = standing.flatMap(({ role = "", verdict }) =>
    verdict.checks.map(
      ({ name, status, detail }) => `| ${[role, name, status, detail].map(line).join(" | ")} |`,
    ),
  );
  const overruled = standing.flatMap(({ verdict }) =>
    verdict.findings.flatMap((finding) => {
      if (finding.excusedBy) return `${describeFinding(finding)} (${describeExcuse(finding.excusedBy)})`;
      return finding.severity === "fault" ? `Fault that stands: ${describeFinding(finding)}` : [];
    }),
  );
  const answers = items.flatMap(({ status, answer, reason }) =>
    answer && answer.kind !== "close"
      ? `${answer.by} ${status}${answer.text ? ` ("${answer.text}")` : ""}, when asked: ${reason}`
      : [],
  );
  const unchecked = [
    ...(moved
      ? [`The commits after ${head.slice(0, 12)} were added later, and nothing here holds for them.`]
      : []),
    ...tested.flatMap((one) => uncheckedIn(one.verdict).map((text) => about(one) + text)),
    ...(tested.length === 0 ? ["No test or command was run on this change."] : []),
  ];
  const parts = [
    ...(issue ? [`Closes ${issue}`] : section("Task", task ? [markdownBlock(task.slice(0, 4000))] : [])),
    ...section("What was shown", bullets(shown)),
    ...section("Checks", checks, "| Role | Check | Status | Detail |\n| --- | --- | --- | --- |\n"),
    ...section(
      "Proofs",
      standing
        .flatMap(({ verdict }) => verdict.proofs ?? [])
        .filter(({ result }) => result !== "dropped")
        .map(proofEntry),
    ),
    ...section("Allowed or overruled", bullets([...overruled, ...answers])),
    ...section(
      "What nobody checked",
      bullets(unchecked.length > 0 ? unchecked : ["Whatever the checks above do not cover."]),
    ),
    `Checked by Credence in ${run}, at ${head.slice(0, 12)}.`,
  ];
  return `${parts.join("\n\n")}\n`;
}
