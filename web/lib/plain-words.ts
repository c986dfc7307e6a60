/** A command of ours, a flag, a variable or the API's description: none is of use to somebody in a page. */
const FOR_A_TERMINAL =
  /\bcredence [a-z]|(?:^|[\s`(])--[a-z]|\bCREDENCE_[A-Z]|(?:^|\s)\/api\/|\bnpm install\b|\bgh auth\b/;

const ASK_THE_OPERATOR = "Ask whoever runs this server to look at its log.";

const MENDS: Readonly<Record<string, string>> = {
  "not-found": "It may have been removed. Choose another from the list.",
  "already-exists": "Choose another name.",
  "bad-input": "Correct it and try again.",
  "bad-request": "Correct it and try again.",
  "bad-usage": "Correct it and try again.",
};

/** `text` without its sentences of advice for a terminal. A sentence that begins with the cause keeps that. */
export function withoutCommands(text: string): string {
  const sentences = text.split(/(?<=[.?!])\s+|\n/).map((sentence) => {
    const at = sentence.search(FOR_A_TERMINAL);
    if (at === -1) return sentence;
    const cause = /^(.{12,})[,;:] /.exec(sentence.slice(0, at + 1))?.[1];
    return cause && !/^To go on/.test(cause) ? `${cause}.` : "";
  });
  return sentences.filter(Boolean).join(" ");
}

/** A failure of the API, with what to do about it in the page. */
export function explain(error: { code?: string; message?: string; inPage?: string } | undefined): string {
  const { code = "", message = "", inPage } = error ?? {};
  if (inPage) return inPage;
  if (message && !FOR_A_TERMINAL.test(message)) return message;
  return `${withoutCommands(message) || "That did not work."} ${MENDS[code] ?? ASK_THE_OPERATOR}`;
}
