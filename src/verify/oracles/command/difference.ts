const CONTEXT = 30;
const LABEL = /^\s*(?:left|right|expected|received|actual|want|got): +/i;
const OPERATOR = / [!=]==? /;

/** Both texts from a little before the place where they first differ. */
function fromDifference(a: string, b: string): [string, string] {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at > 2 * CONTEXT && a !== b ? [`…${a.slice(at - CONTEXT)}`, `…${b.slice(at - CONTEXT)}`] : [a, b];
}

/** Leaves out the long start that two compared values share, so that cutting the text cannot hide where they differ. */
export function withoutSharedStarts(text: string): string {
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const [line = "", next = ""] = [lines[at], lines[at + 1]];
    if (line.length <= 2 * CONTEXT) continue;
    const [label, nextLabel] = [line, next].map((each) => LABEL.exec(each.slice(0, 40))?.[0]);
    const operator = OPERATOR.exec(line);
    if (label && nextLabel) {
      const [a, b] = fromDifference(line.slice(label.length), next.slice(nextLabel.length));
      lines.splice(at++, 2, label + a, nextLabel + b);
    } else if (operator) {
      const right = line.slice(operator.index + operator[0].length);
      const start = line.indexOf(right.slice(0, CONTEXT));
      const [a, b] = fromDifference(line.slice(start, operator.index), right);
      if (start < operator.index) lines[at] = line.slice(0, start) + a + operator[0] + b;
    }
  }
  return lines.join("\n");
}
