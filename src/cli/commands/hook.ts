import type { Command } from "commander";
import { runHook } from "../../hook/main.js";
import { HOST_NAMES } from "../../hosts/adapters/index.js";
import { examples } from "../options.js";

// The bin answers `credence hook HOST` without loading the CLI. This is here for --help and for flags before the name.
export function define(command: Command): void {
  command
    .argument("<host>", HOST_NAMES.join(", "))
    .addHelpText(
      "after",
      `\n\`credence init\` registers this with each host. It reads the host's payload on stdin and answers in the host's protocol.\n${examples(`credence hook ${HOST_NAMES[0]} < payload.json`)}`,
    )
    .action((host: string) => runHook([host]));
}
