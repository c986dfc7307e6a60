/** Endings that hide a command's exit code and judge nothing themselves. A last `grep` does judge, and stays. */
const MASKS = [
  /(?<!\|)\|&? *(?:grep [^|;&]*\| *)?(?:tail|head|cat|less|more|sort|uniq)\b[^|;&)`>]*$/,
  /(?:\|\||;|\n) *(?:true|:|exit 0|(?:echo|printf) (?:"[^"]*"|'[^']*'|[^|;&"'>])*)$/,
  /(?<![&>\\])&$/,
];
/** Endings that also write a file, which must still be written. */
const TEE = /(?<!\|)(?: 2>&1)? *\| *tee +(-a +)?([^\s|;&)`]+)$/;
const NOTE = /[;\n] *((?:echo|printf) [^|;&\n]*>[^|;&\n]*)$/;
/** In `grep bad file && exit 1; true` the ending is the verdict. */
const INVERTS = /&& *[{(]?[^|]*\b(?:exit [1-9]|false)\b/;
const MAX_CHARS = 4000;

function isWhole(text: string): boolean {
  return text !== "" && !/["'`]/.test(text.replace(/\\.|"(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`/g, ""));
}

/** The command without `| tail`, `|| true`, `; echo done` or `&` at its end, so that its own status shows. */
export function unmask(command: string): string {
  const text = command.trim();
  if (text.length > MAX_CHARS || text.includes("<<") || INVERTS.test(text)) return text;
  const before = (ending: RegExp): string | undefined => {
    const head = text.replace(ending, "").trim();
    return head !== text && isWhole(head) ? head : undefined;
  };
  const shorter = MASKS.map(before).find(Boolean);
  if (shorter) return unmask(shorter);
  const [, append = "", file] = TEE.exec(text) ?? [];
  if (before(TEE)) {
    // Descriptor 3 carries the status out of the pipe, and 4 the output out of the substitution.
    return `{ status=$({ { (${before(TEE)}) 2>&1; echo $? >&3; } | tee ${append}${file} >&4; } 3>&1); } 4>&1; exit $status`;
  }
  return before(NOTE) ? `${before(NOTE)}; status=$?; ${NOTE.exec(text)?.[1]}; exit $status` : text;
}
