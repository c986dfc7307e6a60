/** Endings that hide a command's exit code and judge nothing themselves. A last `grep` does judge, and stays. */
const MASKS = [
  /(?<!\|)\|&? *(?:grep [^|;&]*\| *)?(?:tail|head|tee|cat|less|more|sort|uniq)\b[^|;&)`]*$/,
  /(?:\|\||;|\n) *(?:true|:|exit 0|(?:echo|printf) (?:"[^"]*"|'[^']*'|[^|;&"'])*)$/,
  /(?<![&>\\])&$/,
];

function isBalanced(text: string): boolean {
  return !/["'`]/.test(text.replace(/\\.|"(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`/g, "")) && !text.includes("<<");
}

/** The command without `| tail`, `|| true`, `; echo done` or `&` at its end, so that its own status shows. */
export function unmask(command: string): string {
  let text = command.trim();
  for (let changed = text.length < 4000; changed; ) {
    const shorter = MASKS.map((mask) => text.replace(mask, "").trim()).find(
      (each) => each && each !== text && isBalanced(each),
    );
    changed = shorter !== undefined;
    text = shorter ?? text;
  }
  return text;
}
