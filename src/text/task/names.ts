import { type Token, tokenize } from "./tokens.js";

/** `shop.fax()` and `Shop::fax` both name `fax`; `test/a.js` names `a.js`. A file's ending names nothing. */
function formsOf({ kind, text }: Token): string[] {
  if (kind !== "code" && kind !== "quoted") return [text];
  const bare = text.replace(/\(.*\)$/, "").replace(/^\.\//, "");
  return [text, bare, ...bare.split("::"), bare.split(/[.#]/).at(-1) ?? ""];
}

/**
 * Where the tokens spell out the whole of `name`, or -1. Letter case counts for nothing, since a sentence
 * may start with the name; a part of a longer word or name is no match.
 */
export function indexOfName(tokens: readonly Token[], name: string): number {
  const whole = name.trim().toLowerCase();
  if (!whole) return -1;
  const parts = tokenize(whole).map(({ text }) => text);
  return tokens.findIndex(
    (token, at) =>
      formsOf(token).some((form) => form.toLowerCase() === whole) ||
      (parts.length > 1 && parts.every((part, index) => tokens[at + index]?.text.toLowerCase() === part)),
  );
}

/** Whether a token is this path, its file name, or a folder that holds it, written with a slash. */
export function namesPath(tokens: readonly Token[], path: string): boolean {
  return tokens.some(({ kind, text }, at) => {
    const written = text.replace(/^\.\//, "").replace(/\/$/, "");
    if (`/${path}`.endsWith(`/${written}`)) return kind !== "word" || text !== text.toLowerCase();
    return (text.includes("/") || tokens[at + 1]?.text === "/") && path.startsWith(`${written}/`);
  });
}
