import type { Command } from "commander";
import {
  installedPair,
  type ModelPair,
  modelsRoot,
  removeModels,
} from "../../platform/models/local/installed.js";
import { pullModels } from "../../platform/models/local/pull.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";
import { table } from "../style.js";

function showStatus(io: Io, pair: ModelPair | undefined): void {
  const folder = modelsRoot();
  const none = { embedder: null, entailment: null, multilingual: false };
  io.result({ level: pair ? 2 : 1, ...(pair ?? none), folder }, () => {
    if (!pair)
      return "No local models are set up, so documents are searched and judged on words alone. `credence models pull` sets them up.";
    const rows = [
      ["Embedder", pair.embedder],
      ["Entailment", pair.entailment],
      ["Languages", pair.multilingual ? "many" : "English"],
      ["Folder", folder],
    ];
    return `Level 2 is ready. Documents that were added earlier are embedded when next searched.\n${table(rows, "  ")}`;
  });
}

export function define(command: Command): void {
  command.addHelpText("after", examples("credence models pull", "credence models list"));
  command
    .command("pull")
    .description(
      "Set up an embedder, an entailment model and their runtime. The default pair is a download of about 400 MB.",
    )
    .option(
      "--multilingual",
      "a pair that reads many languages (about 1 GB); with your own models, says that they do",
    )
    .option("--embedder <name-or-folder>", "another embedding model")
    .option("--entailment <name-or-folder>", "another entailment model")
    .addHelpText(
      "after",
      examples(
        "credence models pull",
        "credence models pull --multilingual",
        "credence models pull --entailment ./my-nli-model",
      ),
    )
    .action(
      action(async (io, flags: Partial<ModelPair>) => {
        showStatus(
          io,
          await pullModels({ ...flags, cwd: io.cwd, signal: io.signal, onProgress: io.progress }),
        );
      }),
    );
  command
    .command("list")
    .description("Show the models in use.")
    .addHelpText("after", examples("credence models list"))
    .action(action(async (io) => showStatus(io, await installedPair())));
  command
    .command("remove")
    .description("Delete the pulled models and their runtime.")
    .addHelpText("after", examples("credence models remove"))
    .action(
      action(async (io) => {
        await removeModels();
        showStatus(io, undefined);
      }),
    );
}
