/** A host that expands a command before the prompt hook sees it passes the user's words between these. */
export const EXPANDED = { open: "<confidence-command>", close: "</confidence-command>" } as const;

/** Opens the prompt hook's answer to a command. The command's own text tells the agent to look for it. */
export const RESULT_OPENING = "Credence result";

/** What follows `/confidence` (or `$confidence`) in a prompt. Undefined for any other prompt. */
export function slashArguments(prompt: string): string | undefined {
  const text = prompt.trim();
  const end = text.indexOf(EXPANDED.close);
  if (text.startsWith(EXPANDED.open) && end !== -1) return text.slice(EXPANDED.open.length, end).trim();
  return /^[/$]confidence(?:\s|$)/.test(text) ? text.slice("/confidence".length).trim() : undefined;
}
