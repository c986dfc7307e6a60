import { existsSync, realpathSync } from "node:fs";
import type { Command } from "commander";
import { writeFileAtomic } from "../../platform/files.js";
import { readDraftFile } from "../../research/factcheck/draft-file.js";
import { toPage } from "../../research/factcheck/page.js";
import { summaryOf, VERDICT_WORDS } from "../../research/factcheck/report.js";
import type { DraftClaim, FactCheck } from "../../research/factcheck/types.js";
import { clip } from "../../research/wording.js";
import { action, EXIT } from "../io.js";
import { examples } from "../options.js";
import { kbOption, levelOption, type ResearchFlags, withWorker } from "../research-io.js";
import { style } from "../style.js";

interface Flags extends ResearchFlags {
  html?: string;
  bibliography?: string[];
  all?: boolean;
}

const QUOTES = 2;
const QUOTE_WORDS = 60;

function claimView(file: string, { line, verdict, text, reason, citations, stance }: DraftClaim): string {
  const paint = verdict === "supported" ? style.green : stance === "contradicted" ? style.red : style.yellow;
  const quotes = citations
    .filter((citation, index) => citations.findIndex((other) => other.stance === citation.stance) === index)
    .slice(0, QUOTES)
    .map(
      ({ source, page, quote }) =>
        `  ${style.dim(`${source}${page ? `, p. ${page}` : ""}: "${clip(quote, QUOTE_WORDS)}"`)}`,
    );
  return [
    `${style.bold(`${file}:${line}`)} ${paint(VERDICT_WORDS[verdict])}`,
    `  ${text}`,
    `  ${reason}`,
    ...quotes,
  ].join("\n");
}

function checkView(file: string, check: FactCheck, { all, html }: Flags): string {
  const shown = check.claims.filter(({ verdict }) => all || verdict !== "supported");
  const closing = [
    summaryOf(check),
    ...check.warnings.map(style.yellow),
    ...(html ? [`Wrote ${html}.`] : []),
  ];
  return [...shown.map((claim) => claimView(file, claim)), closing.join("\n")].join("\n\n");
}

export function define(command: Command): void {
  command
    .argument("<file>", "a draft in Markdown, text, LaTeX or DOCX")
    .addOption(kbOption())
    .addOption(levelOption())
    .option("--html <file>", "also write the draft as an annotated page")
    .option(
      "--bibliography <file>",
      "BibTeX or CSL-JSON for its keys (default: what it names, or those beside it)",
      (file, files: string[] = []) => [...files, file],
    )
    .option("--all", "list the supported sentences too")
    .addHelpText(
      "after",
      examples("credence factcheck draft.md", "credence factcheck paper.tex --kb thesis --html checked.html"),
    )
    .action(
      action(async (io, file: string, flags: Flags) => {
        const { html } = flags;
        if (html && (!/\.html?$/i.test(html) || (existsSync(html) && !/\.html?$/i.test(realpathSync(html)))))
          command.error("--html needs a name that ends in .html, so that no draft is written over");
        const draft = {
          kb: flags.kb,
          bibliographies: flags.bibliography ?? [],
          ...(await readDraftFile(file)),
        };
        const check = await withWorker(io, flags, (run) => run("factcheck", draft));
        if (html) await writeFileAtomic(html, toPage(check));
        io.result(check, () => checkView(file, check, flags));
        return check.flagged + check.unchecked > 0 ? EXIT.person : EXIT.ok;
      }),
    );
}
