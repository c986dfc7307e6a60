import { Argument, type Command } from "commander";
import { giveFeedback, type Label } from "../../insight/outcomes.js";
import { userName } from "../../platform/user.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .argument("<id>", "a decision, as `credence log` lists them")
    .addArgument(new Argument("<outcome>", "how the work turned out").choices(["good", "bad"]))
    .argument("[why]", "a note to keep with it")
    .addHelpText(
      "after",
      examples(
        "credence feedback dec_7k2m9x4qab good",
        'credence feedback dec_7k2m9x4qab bad "broke the export"',
      ),
    )
    .action(
      action(async (io, id: string, label: Label, text: string | undefined) => {
        const outcome = await giveFeedback(await io.store(), { id, label, text, by: userName() });
        io.result(outcome, () => `Recorded ${outcome.decision} as ${label}. \`credence stats\` counts it.`);
      }),
    );
}
