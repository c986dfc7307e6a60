import { Argument, type Command } from "commander";
import { completionScript, SHELLS } from "../completion.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .addHelpText(
      "after",
      examples(
        "credence completion bash >> ~/.bashrc",
        "credence completion fish > ~/.config/fish/completions/credence.fish",
      ),
    )
    .action(
      action(async (io, shell: (typeof SHELLS)[number]) => {
        const script = completionScript(command.parent ?? command, shell);
        io.result({ shell, script }, () => script);
      }),
    );
}
