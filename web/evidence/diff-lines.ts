export interface DiffLine {
  kind: "added" | "removed" | "same" | "hunk";
  text: string;
  old: number | null;
  new: number | null;
}

export interface DiffFile {
  path: string;
  /** What the header says besides the name: a rename, a new file, binary content. */
  notes: string[];
  lines: DiffLine[];
}

const ESCAPES: Readonly<Record<string, string>> = { t: "\t", n: "\n" };

/** Undoes git's quoting, in which each byte of a non-ASCII name is an octal escape. */
function pathIn(field: string): string {
  const name = field.replace(/\t.*$/, "");
  const unquoted = name
    .slice(1, -1)
    .replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, plain: string) =>
      octal
        ? new TextDecoder().decode(
            Uint8Array.from(octal.split("\\").slice(1), (byte) => Number.parseInt(byte, 8)),
          )
        : (ESCAPES[plain] ?? plain),
    );
  return (name.startsWith('"') ? unquoted : name).replace(/^[ab]\//, "");
}

/** Splits a unified diff for display. It never throws: a stored diff may be cut off, and a caller's may be anything. */
export function splitDiff(diff: string): DiffFile[] {
  const files: DiffFile[] = [];
  const begin = (path: string): DiffFile => {
    const fresh = { path, notes: [], lines: [] };
    files.push(fresh);
    return fresh;
  };
  let file: DiffFile | undefined;
  let [oldAt, newAt, oldLeft, newLeft] = [0, 0, 0, 0];
  for (const line of diff.replace(/\n$/, "").split(/\r?\n/)) {
    const hunk = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line);
    const sign = line.charAt(0);
    if (file && (oldLeft > 0 || newLeft > 0) && "+- ".includes(sign)) {
      const kind = sign === "+" ? "added" : sign === "-" ? "removed" : "same";
      file.lines.push({
        kind,
        text: line.slice(1),
        old: sign === "+" ? null : oldAt++,
        new: sign === "-" ? null : newAt++,
      });
      if (sign !== "+") oldLeft--;
      if (sign !== "-") newLeft--;
    } else if (line.startsWith("diff --git ")) {
      file = begin(pathIn(line.slice(Math.max(line.lastIndexOf(" b/"), line.lastIndexOf(' "b/')) + 1)));
      [oldLeft, newLeft] = [0, 0];
    } else if (/^(?:---|\+\+\+) /.test(line)) {
      if (!file || file.lines.length > 0) file = begin("");
      if (!line.startsWith("/dev/null", 4)) file.path = pathIn(line.slice(4));
    } else if (/^(?:new file|deleted file|rename from|Binary files|new mode)/.test(line) && file) {
      file.notes.push(line.replace(/ file mode.*| files .*/, ""));
    } else if (!/^(?:index |old mode |similarity |rename to |\\|$)/.test(line)) {
      file ??= begin("");
      file.lines.push({ kind: "hunk", text: line, old: null, new: null });
      if (hunk)
        [oldAt, oldLeft, newAt, newLeft] = [
          Number(hunk[1]),
          Number(hunk[2] ?? 1),
          Number(hunk[3]),
          Number(hunk[4] ?? 1),
        ];
    }
  }
  return files;
}
