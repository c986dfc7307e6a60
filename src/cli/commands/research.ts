import type { Command } from "commander";
import { resultView } from "../answer-view.js";
import { action } from "../io.js";
import { offerModels } from "../offer-models.js";
import { examples, repeated, wholeNumber } from "../options.js";
import { addPaths, kbOption, levelOption, type ResearchFlags, withWorker } from "../research-io.js";

interface Flags extends ResearchFlags {
  map?: string;
  maxTokens?: number;
  add?: string[];
  doc?: string[];
  author?: string[];
  years?: string;
}

export function define(command: Command): void {
  command
    .argument("<instruction...>", "a question, or several")
    .addOption(kbOption())
    .option("--add <path>", "first add this file or folder to the knowledge base (repeatable)", repeated)
    .option(
      "--doc <name>",
      "keep to this document: a path, a file name or words of its title (repeatable)",
      repeated,
    )
    .option("--author <name>", "keep to the documents by this family name (repeatable)", repeated)
    .option("--years <range>", "keep to these years: 2020, 2018-2020, 2020- or -2019")
    .option("--map <name>", "the map to make or grow (default: the knowledge base's name)")
    .option("--max-tokens <n>", "the budget for this instruction", wholeNumber(0))
    .addOption(levelOption())
    .addHelpText(
      "after",
      examples(
        'credence research "How do street trees cool a city?" --add notes/',
        'credence research "What do cool roofs cost?" --map roofs --max-tokens 20000',
        'credence research "Compare cool roofs and green roofs"',
        'credence research "Give an overview of the papers" --years 2020-',
      ),
    )
    .action(
      action(async (io, words: string[], flags: Flags) => {
        if (flags.level === undefined) await offerModels(io);
        await withWorker(io, flags, async (run) => {
          const { kb, add, map: name, maxTokens, doc: docs, author: authors, years } = flags;
          const added = add && (await addPaths(io, run, { kb, paths: add }));
          for (const { path, reason } of added?.skipped ?? []) io.warn(`Skipped ${path}: ${reason}`);
          const instruction = words.join(" ");
          const result = await run("research", {
            instruction,
            kb,
            map: name,
            maxTokens,
            docs,
            authors,
            years,
          });
          const drawn = !io.json && result.claims.length > 0 && !io.signal.aborted;
          const map = drawn ? await run("getMap", { map: result.map }) : undefined;
          io.result(result, () => resultView(result, map));
        });
      }),
    );
}
