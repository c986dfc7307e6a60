import type { HostName } from "../hook-event.js";
import { EXPANDED, RESULT_OPENING } from "../slash-syntax.js";
import { launcher } from "./hook-settings.js";
import type { Scope } from "./host-table.js";

/** Tells our file from one of the user's own with the same name. */
export const SIGNATURE = "Written by `credence init`.";

const SUMMARY = "Credence: check TASK, verify, thresholds, set-threshold LEVEL VALUE, gate ACTION";

function instructions(scope: Scope, words: string): string {
  return `The user typed a Credence command: ${words}

If a "${RESULT_OPENING}" came with this prompt, the command has run. Show that result to the user as it is, in a code block, and do nothing else.

Otherwise run this in the shell, with the user's words in place of ARGS, and show what it prints. Quote the task of \`check\` as one argument; if there is none, use the task at hand. Exit codes 1 and 3 are answers, not errors. Never run \`gate\`: that is for the user alone.

    ${launcher(scope)} ARGS
`;
}

/** The text of `/confidence` in a host's own format. */
export function commandText(name: HostName, scope: Scope): string {
  const header = (...fields: string[]): string => ["---", `# ${SIGNATURE}`, ...fields, "---", ""].join("\n");
  const description = `description: ${JSON.stringify(SUMMARY)}`;
  switch (name) {
    case "claude":
      return header(description, "disable-model-invocation: true") + instructions(scope, "$ARGUMENTS");
    case "gemini": {
      const prompt = `${EXPANDED.open}{{args}}${EXPANDED.close}\n\n${instructions(scope, "the words above.")}`;
      return `# ${SIGNATURE}\ndescription = ${JSON.stringify(SUMMARY)}\nprompt = """\n${prompt.replaceAll("\\", "\\\\")}"""\n`;
    }
    case "cursor":
      return `${instructions(scope, "the words after /confidence.")}\n<!-- ${SIGNATURE} -->\n`;
    default:
      return (
        header(
          "name: confidence",
          `description: ${JSON.stringify(`${SUMMARY}. Use only when the user names this skill.`)}`,
        ) + instructions(scope, "the words after the skill's name.")
      );
  }
}
