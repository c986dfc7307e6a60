import type { Host, Scope } from "../host.js";
import { RESULT_OPENING } from "../slash-syntax.js";
import { launcher, SIGNATURE } from "./hook-command.js";

const SUMMARY =
  "Credence: check TASK, verify, allow KIND[:PATH], thresholds, set-threshold LEVEL VALUE, gate ACTION";

function instructions(scope: Scope, words: string): string {
  return `The user typed a Credence command: ${words}

If a "${RESULT_OPENING}" came with this prompt, the command has run. Show that result to the user as it is, in a code block, and do nothing else.

Otherwise run this in the shell, with the user's words in place of ARGS, and show what it prints. Quote the task of \`check\` as one argument; if there is none, use the task at hand. Exit codes 1 and 3 are answers, not errors. Never run \`gate\` or \`allow\`: those are for the user alone.

    ${launcher(scope)} ARGS
`;
}

/** The text of `/confidence` in a host's own format. */
export function commandText(host: Host, scope: Scope): string {
  return host.commandText({
    signature: SIGNATURE,
    summary: SUMMARY,
    instructions: (words) => instructions(scope, words),
  });
}
