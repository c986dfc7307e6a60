import type { Command } from "commander";
import type { ModelSet } from "../../platform/models/local/catalog.js";
import { installedSet, modelsRoot, removeModels } from "../../platform/models/local/installed.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";
import { withWorker } from "../research-io.js";
import { table } from "../style.js";

const MISSING = "none: `credence models pull` adds it";

function showStatus(io: Io, set: ModelSet | undefined): void {
  const folder = modelsRoot();
  const none = {
    embedder: null,
    entailment: null,
    reranker: null,
    selector: null,
    reader: null,
    multilingual: false,
  };
  io.result({ level: set ? 2 : 1, ...none, ...set, folder }, () => {
    if (!set)
      return "No local models are set up, so documents are searched and judged on words alone. `credence models pull` sets them up.";
    const rows = [
      ["Embedder", set.embedder],
      ["Entailment", set.entailment],
      ["Reranker", set.reranker ?? MISSING],
      ["Selector", set.selector ?? MISSING],
      ["Reader", set.reader ?? MISSING],
      ["Languages", set.multilingual ? "many" : "English"],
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
      "Set up the models that search, answer and judge by meaning, and their runtime. A download of about 1.4 GB.",
    )
    .option(
      "--multilingual",
      "models that read many languages (about 2.4 GB); with your own models, says that they do",
    )
    .option("--embedder <name-or-folder>", "another embedding model")
    .option("--entailment <name-or-folder>", "another entailment model")
    .option("--reranker <name-or-folder>", "another cross-encoder, to rank passages")
    .option("--selector <name-or-folder>", "another cross-encoder, to pick the sentence that answers")
    .option("--reader <name-or-folder>", "another extractive reader, which must be able to abstain")
    .addHelpText(
      "after",
      examples(
        "credence models pull",
        "credence models pull --multilingual",
        "credence models pull --entailment ./my-nli-model",
      ),
    )
    .action(
      action(async (io, flags: Partial<ModelSet>) => {
        showStatus(
          io,
          await withWorker(io, { level: 1 }, (run) => run("pullModels", { ...flags, cwd: io.cwd })),
        );
      }),
    );
  command
    .command("list")
    .description("Show the models in use.")
    .addHelpText("after", examples("credence models list"))
    .action(action(async (io) => showStatus(io, await installedSet())));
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
