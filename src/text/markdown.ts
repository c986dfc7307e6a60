import { stripVTControlCharacters } from "node:util";

function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** One line that Markdown shows as it is, in a table too: no markup, link, image, HTML or mention. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(
      /[\\`*[\]<>|~&$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+=-]|(?<=^\d{1,9})[.)](?= )|:(?=\/\/)/gu,
      "\\$&",
    )
    .replace(/@(?=\w)/g, "@&#8203;");
}

/** A code block that nothing in `text` can close. */
export function markdownBlock(text: string): string {
  const body = printable(text).trimEnd();
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${body}\n${fence}`;
}
