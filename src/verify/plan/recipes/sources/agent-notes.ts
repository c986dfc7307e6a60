import type { Source } from "../source.js";

/** A command that is named only to warn against it. */
const WARNING = /\b(never|don['’]t|do not|avoid|instead of)\b/i;

/** The commands in a project's instructions for agents: lines of fenced code, and code in a sentence. */
export const agentNotes: Source = {
  files: /^((AGENTS|CLAUDE|GEMINI)\.md|\.claude\/CLAUDE\.md|\.github\/copilot-instructions\.md)$/i,
  read(markdown) {
    const lines = markdown.split(/^ *(?:```|~~~).*$/m).flatMap((part, index) =>
      part
        .split("\n")
        .map((line) => line.split(WARNING)[0] ?? "")
        .flatMap((line) => (index % 2 === 1 ? [line] : line.split("`").filter((_, at) => at % 2 === 1))),
    );
    return { steps: lines.filter(Boolean).map((line) => ({ run: line.replace(/^\s*\$ /, "") })) };
  },
};
