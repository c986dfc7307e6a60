import { relative } from "node:path";
import type { Command } from "commander";
import { listDocuments, listKbs, listSkipped } from "../../research/kb/manage.js";
import { exportReferences } from "../../research/kb/references.js";
import { MAX_HITS } from "../../research/kb/search.js";
import { isWithin } from "../../research/kb/walk.js";
import type { AddResult, KbDocument, SearchResult, Skipped } from "../../research/types.js";
import { clip, count } from "../../research/wording.js";
import { runBatch } from "../batch.js";
import { action } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import {
  addPaths,
  batchLine,
  kbOption,
  levelOption,
  type ResearchFlags,
  textOrBatch,
  withWorker,
} from "../research-io.js";
import { style, table } from "../style.js";

const MAX_SKIPPED_SHOWN = 20;

function short(path: string): string {
  return isWithin(path, process.cwd()) ? relative(process.cwd(), path) : path;
}

function skippedView(skipped: readonly Skipped[], limit: number): string[] {
  const more =
    skipped.length > limit ? [`And ${skipped.length - limit} more: see \`credence kb list --skipped\`.`] : [];
  return [
    ...skipped
      .slice(0, limit)
      .map(({ path, reason }) => `${style.yellow("Skipped")} ${short(path)}: ${reason}`),
    ...more,
  ];
}

function rescoredView(rescored: number): string {
  return rescored > 0 ? ` Rescored ${count(rescored, "claim")}.` : "";
}

function addedView(result: AddResult): string {
  const others = (["updated", "moved", "removed", "unchanged"] as const).flatMap((what) =>
    result[what] > 0 ? [`, ${result[what]} ${what}`] : [],
  );
  const line = `Knowledge base "${result.kb}": ${count(result.added, "document")} added${others.join("")}.${rescoredView(result.rescored)}`;
  return [line, ...skippedView(result.skipped, MAX_SKIPPED_SHOWN)].join("\n");
}

function documentsView(documents: readonly KbDocument[]): string {
  if (documents.length === 0) return "There are no documents. Add some with `credence kb add PATH`.";
  const rows = documents.map((d) => {
    const notes = [
      d.retracted && "RETRACTED",
      d.rating !== null && `rated ${d.rating}`,
      d.language !== "eng" && d.language,
      d.unreadablePages.length > 0 && count(d.unreadablePages.length, "unreadable page"),
    ];
    return [
      short(d.doc),
      clip(d.source, 8),
      d.kind,
      String(d.strength),
      style.yellow(notes.filter(Boolean).join(", ")),
    ];
  });
  return table([["Document", "Source", "Kind", "Strength"].map(style.dim), ...rows]);
}

function hitsView({ hits }: SearchResult): string {
  const entries = hits.map(
    ({ doc, source, page, quote }) =>
      `${style.bold(source)}${page ? `, p. ${page}` : ""} ${style.dim(short(doc))}\n  "${quote}"`,
  );
  return entries.join("\n\n") || "Nothing matches.";
}

export function define(command: Command): void {
  command.addHelpText("after", examples("credence kb add papers/", 'credence kb search "sleep and memory"'));
  command
    .command("add")
    .description("Add files or folders, or bring them up to date.")
    .argument("<paths...>", "PDF, Markdown, text, HTML, DOCX or JSON Lines, with any BibTeX or CSL-JSON")
    .addOption(kbOption())
    .addOption(levelOption())
    .addHelpText(
      "after",
      examples("credence kb add papers/ notes.md", "credence kb add zotero-export/ --kb thesis"),
    )
    .action(
      action(async (io, paths: string[], flags: ResearchFlags) => {
        const result = await withWorker(io, flags, (run) => addPaths(io, run, { kb: flags.kb, paths }));
        io.result(result, () => addedView(result));
      }),
    );
  command
    .command("list")
    .description("List the documents, with the strength of each as a source.")
    .addOption(kbOption())
    .option("--skipped", "list what could not be read instead")
    .option("--kbs", "list the knowledge bases instead")
    .addHelpText("after", examples("credence kb list", "credence kb list --skipped"))
    .action(
      action(async (io, flags: ResearchFlags & { skipped?: boolean; kbs?: boolean }) => {
        const context = { db: await io.store() };
        if (flags.kbs) {
          const kbs = await listKbs(context);
          return io.result(
            kbs,
            () => table(kbs.map((kb) => [kb.name, count(kb.documents, "document")])) || documentsView([]),
          );
        }
        if (flags.skipped) {
          const skipped = await listSkipped(context, flags);
          return io.result(
            skipped,
            () => skippedView(skipped, Infinity).join("\n") || "Everything was read.",
          );
        }
        const documents = await listDocuments(context, flags);
        io.result(documents, () => documentsView(documents));
      }),
    );
  command
    .command("search")
    .description("Find the best passage of each matching document.")
    .argument("[query...]")
    .addOption(kbOption())
    .addOption(levelOption())
    .option("--limit <n>", "the most documents to give", wholeNumber(1, MAX_HITS), 10)
    .option("--batch <file>", "JSON Lines of {id, text}, or - for stdin")
    .addHelpText(
      "after",
      examples('credence kb search "sleep and memory" --limit 3', "credence kb search --batch queries.jsonl"),
    )
    .action(
      action(
        async (
          io,
          words: string[],
          flags: ResearchFlags & { limit: number; batch?: string },
          self: Command,
        ) => {
          const query = textOrBatch(self, words, flags.batch, "query");
          const { kb, limit, batch } = flags;
          return withWorker(io, flags, async (run) => {
            if (batch)
              return runBatch(io, batch, batchLine, ({ text }) =>
                run("searchKb", { kb, limit, query: text }),
              );
            const result = await run("searchKb", { kb, limit, query });
            io.result(result, () => hitsView(result));
            return undefined;
          });
        },
      ),
    );
  command
    .command("references")
    .description("Print the documents as BibTeX.")
    .addOption(kbOption())
    .addHelpText("after", examples("credence kb references > sources.bib"))
    .action(
      action(async (io, flags: ResearchFlags) => {
        const content = await exportReferences({ db: await io.store() }, flags);
        io.result({ content }, () => content);
      }),
    );
  command
    .command("remove")
    .description("Take documents out, and rescore the claims that cited them. Your files are not touched.")
    .argument("<docs...>", "documents, files or folders")
    .addOption(kbOption())
    .addHelpText("after", examples("credence kb remove papers/old-draft.pdf"))
    .action(
      action(async (io, docs: string[], flags: ResearchFlags) => {
        const result = await withWorker(io, flags, (run) => run("removeDocuments", { kb: flags.kb, docs }));
        io.result(
          result,
          () => `Removed ${count(result.removed, "document")}.${rescoredView(result.rescored)}`,
        );
      }),
    );
  command
    .command("rate")
    .description("Say how far you trust a document, and rescore the claims that cite it.")
    .argument("<doc>")
    .argument("<rating>", "0 (never counts) to 5, or none", (text) =>
      text === "none" ? text : wholeNumber(0, 5)(text),
    )
    .addOption(kbOption())
    .addHelpText(
      "after",
      examples("credence kb rate papers/trial.pdf 5", "credence kb rate notes/hunch.md none"),
    )
    .action(
      action(async (io, doc: string, rating: number | "none", flags: ResearchFlags) => {
        const rated = await withWorker(io, flags, (run) =>
          run("editDocument", { kb: flags.kb, doc, rating: rating === "none" ? null : rating }),
        );
        io.result(rated, () => `${rated.source} has a strength of ${rated.strength}.`);
      }),
    );
}
