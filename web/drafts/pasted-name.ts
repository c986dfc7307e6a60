/** A file name for pasted text: its first words, and the ending that says how to read it. */
export function pastedName(text: string): string {
  const isLatex = /\\(?:documentclass|(?:sub)*section|\w*cite\w*)\*?[[{]/.test(text);
  const [line = ""] =
    (isLatex ? text.replace(/\\(?:documentclass|usepackage|begin).*|\\\w+/g, "") : text).match(/\p{L}.*/u) ??
    [];
  const words = line.match(/[\p{L}\p{N}]+/gu)?.slice(0, 6) ?? ["Draft"];
  return `${[...words.join(" ")].slice(0, 50).join("")}.${isLatex ? "tex" : "md"}`;
}
