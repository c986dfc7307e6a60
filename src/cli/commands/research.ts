import type { Command } from "commander";
import { addPaths, getMap, research } from "../../research/index.js";
import { action } from "../io.js";
import { examples, repeated, wholeNumber } from "../options.js";
import { contextFor, kbOption, levelOption, type ResearchFlags } from "../research-io.js";
import { mapView } from "../research-view.js";

interface Flags extends ResearchFlags {
  map?: string;
  maxTokens?: number;
  add?: string[];
}

export function define(command: Command): void {
  command
    .argument("<instruction...>", "a question, or several")
    .addOption(kbOption())
    .option("--add <path>", "first add this file or folder to the knowledge base (repeatable)", repeated)
    .option("--map <name>", "the map to make or grow (default: the knowledge base's name)")
    .option("--max-tokens <n>", "the budget for this instruction", wholeNumber(0))
    .addOption(levelOption())
    .addHelpText(
      "after",
      examples(
        'credence research "How do street trees cool a city?" --add notes/',
        'credence research "What do cool roofs cost?" --map roofs --max-tokens 20000',
      ),
    )
    .action(
      action(async (io, words: string[], flags: Flags) => {
        const context = await contextFor(io, flags);
        if (flags.add) {
          const { skipped } = await addPaths(context, { kb: flags.kb, paths: flags.add });
          for (const { path, reason } of skipped) io.warn(`Skipped ${path}: ${reason}`);
        }
        const result = await research(context, { ...flags, instruction: words.join(" ") });
        const drawn = !io.json && result.claims.length > 0 && !io.signal.aborted;
        const map = drawn ? await getMap(context, { map: result.map }) : undefined;
        const tree =
          map &&
          mapView(
            map,
            ({ id, gap }) =>
              result.claims.some((claim) => claim.id === id) ||
              result.gaps.some(({ question }) => question === gap?.question),
          );
        io.result(result, () => [tree, result.summary].filter(Boolean).join("\n\n"));
      }),
    );
}
