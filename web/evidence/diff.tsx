import { Fragment, type ReactNode, useMemo, useState } from "react";
import type { Finding } from "../../src/library/verdict.js";
import { plural } from "../lib/format.js";
import { Badge } from "../ui/badge.js";
import { Icon } from "../ui/icon.js";
import { keyed, Section } from "../ui/parts.js";
import type { DiffFile, DiffLine } from "./diff-lines.js";
import { FindingNote } from "./verdict.js";

/** Files without findings start folded once the diff has shown this many lines. */
const OPEN_LINES = 600;
const SIGNS = { added: "+", removed: "−", same: "", hunk: "" } as const;

/** The index of the line that a finding belongs under, or -1 for the top of the file. */
function placeOf(finding: Finding, lines: readonly DiffLine[]): number {
  if (finding.line === null) return -1;
  const inNew = lines.findIndex((line) => line.new === finding.line);
  return inNew === -1 ? lines.findIndex((line) => line.old === finding.line) : inNew;
}

/** Control and direction characters could make a line read as other code than it is, so they are spelled out. */
function visible(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (hidden) => `‹U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`,
  );
}

function File({
  file,
  findings,
  opened,
}: {
  file: DiffFile;
  findings: Finding[];
  opened: boolean;
}): ReactNode {
  const [open, setOpen] = useState(opened);
  const placed = useMemo(
    () => findings.map((finding) => ({ finding, at: placeOf(finding, file.lines) })),
    [file, findings],
  );
  const notesAt = (index: number): ReactNode =>
    keyed(placed).map(
      ([key, { finding, at }]) => at === index && <FindingNote key={key} finding={finding} />,
    );
  const tally = (kind: DiffLine["kind"]): number => file.lines.filter((line) => line.kind === kind).length;
  const worst = ["fault", "doubt", "info"].find((severity) =>
    findings.some((each) => each.severity === severity),
  );
  return (
    <details className="card diff" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="right" />
        <code>{visible(file.path) || "diff"}</code>
        <span className="muted">{file.notes.join(", ")}</span>
        {worst && <Badge state={worst}>{plural(findings.length, "finding")}</Badge>}
        <span className="tally">
          <span className="good">+{tally("added")}</span> <span className="bad">−{tally("removed")}</span>
        </span>
      </summary>
      {open && notesAt(-1)}
      {open &&
        keyed(file.lines).map(([index, line]) => (
          <Fragment key={index}>
            <div className={`line ${line.kind}`}>
              <span>{line.old}</span>
              <span>{line.new}</span>
              <span>{SIGNS[line.kind]}</span>
              <code>{visible(line.text)}</code>
            </div>
            {notesAt(index)}
          </Fragment>
        ))}
    </details>
  );
}

/** True if every finding will show on the diff's first screenful, so that a list of them would only repeat it. */
export function inPlainSight(findings: readonly Finding[], files: readonly DiffFile[]): boolean {
  const marked = files.filter(({ path }) => findings.some(({ file }) => file === path));
  const allPlaced = findings.every(({ file }) => marked.some(({ path }) => path === file));
  return allPlaced && marked.flatMap(({ lines }) => lines).length <= 25;
}

/** The change, with each finding under its line. Files with findings come first. */
export function Diff({
  files,
  findings,
}: {
  files: readonly DiffFile[];
  findings: readonly Finding[];
}): ReactNode {
  const ordered = useMemo(() => {
    let shown = 0;
    return files
      .map((file) => ({ file, findings: findings.filter((finding) => finding.file === file.path) }))
      .sort((a, b) => Math.sign(b.findings.length) - Math.sign(a.findings.length))
      .map((entry) => {
        shown += entry.file.lines.length;
        return { ...entry, opened: entry.findings.length > 0 || shown <= OPEN_LINES };
      });
  }, [files, findings]);
  return (
    <Section title="Change" aside={plural(files.length, "file")}>
      {keyed(ordered).map(([key, entry]) => (
        <File key={key} {...entry} />
      ))}
    </Section>
  );
}
