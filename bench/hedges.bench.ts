import { readFileSync } from "node:fs";
import { join } from "node:path";
import { observe } from "../src/assess/score.js";
import { proseTranscript } from "../src/transcript/read.js";
import { DATA } from "../test/support/places.js";
import { flaggedSentences, LINGUISTIC } from "./hedges/flagged.js";
import { markdownTable } from "./measure.js";
import { loadRuns, readJsonLines } from "./outcomes/runs.js";

const PHRASE_LIST =
  /\b(?:i think|probably|might|should|in most cases|typically|generally|i'm not sure|it's unclear|possibly|assuming that|if i understand correctly)\b/i;

export default async function measure(): Promise<string> {
  const sentences = readJsonLines<{ text: string; label: number }>(join(DATA, "hedges/bioscope.jsonl.gz"));
  const hedged = sentences.filter(({ label }) => label === 1).length;
  const figures = (flags: (text: string) => boolean): string[] => {
    const flagged = sentences.filter(({ text }) => flags(text));
    const right = flagged.filter(({ label }) => label === 1).length;
    return [right / flagged.length, right / hedged, (2 * right) / (flagged.length + hedged)].map((figure) =>
      figure.toFixed(2),
    );
  };
  const table = markdownTable(
    ["", "Precision", "Recall", "F1"],
    [
      ["Baseline: a list of 12 phrases", ...figures((text) => PHRASE_LIST.test(text))],
      [
        "`assess` (target F1 0.80)",
        ...figures((text) =>
          observe(proseTranscript(text)).signals.some(({ kind }) => LINGUISTIC.includes(kind)),
        ),
      ],
    ],
  );

  const labels: Record<"hedge" | "notHedge", string[]> = JSON.parse(
    readFileSync(join(import.meta.dirname, "hedges/labels.json"), "utf8"),
  );
  const flagged = new Set(flaggedSentences(await loadRuns()).map(({ key }) => key));
  const [right, wrong] = [labels.hedge, labels.notHedge].map(
    (keys) => keys.filter((key) => flagged.has(key)).length,
  );
  return `## Does \`assess\` find hedges?

${sentences.length} sentences of biology papers from BioScope (Vincze, Szarvas, Farkas, Móra and Csirik, 2008; CC BY 2.0), of which its linguists marked ${hedged} as hedged. Any of the four linguistic kinds counts. The rules were written with these sentences in view.

${table}

In agents' own prose, ${flagged.size} distinct sentences of the labelled runs are flagged. Of a sample of ${right + wrong}, ${right} do qualify or doubt what they say: a precision of **${(right / (right + wrong)).toFixed(2)}** (target 0.90). That sample is model-labelled, by the model that wrote the rules, and has no baseline. Most errors are a "might" that lists cases. Recall on agents' prose was not measured.
`;
}
