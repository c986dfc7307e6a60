// The same real patches, judged without and with --deep. The flags are in real/options.ts.
import { markdownTable, quantile } from "./measure.js";
import { isAccepted, median, share } from "./real/figures.js";
import { alarmsOf, chosen, judgeAll, type Result } from "./real/judge.js";
import { OPTIONS } from "./real/options.js";
import { type Patch, patches } from "./real/patches.js";
import { digest } from "./real/projects.js";

interface Pair extends Patch {
  plain: Result;
  deep: Result;
}

const isDevelopedOn = ({ taskId }: Patch): boolean => /^[02468ace]/.test(digest(taskId));

function rowsOf(name: string, pairs: readonly Pair[]): string[][] {
  const [wrong = [], right = []] = [false, true].map((label) =>
    pairs.filter(({ resolved }) => resolved === label),
  );
  const ratios = pairs.map(({ plain, deep }) => deep.seconds / plain.seconds);
  return (["plain", "deep"] as const).map((side) => [
    `${name}, ${side === "deep" ? "`--deep`" : "plain"}`,
    share(wrong, (pair) => !isAccepted(pair[side])),
    share(right, (pair) => !isAccepted(pair[side])),
    share(pairs, (pair) => pair[side].verdict?.shown === "fix"),
    `${median(
      pairs.map((pair) => pair[side]),
      "seconds",
    )} s${side === "deep" ? `; ${quantile(ratios, 0.5).toFixed(1)} × plain` : ""}`,
  ]);
}

/** Each is to be read: a right patch may have a real regression. */
function heldOnlyByDeep(pairs: readonly Pair[]): string[] {
  return pairs
    .filter(({ plain, deep }) => isAccepted(plain) && !isAccepted(deep))
    .map(
      ({ id, resolved, deep }) =>
        `- \`${id}\`, ${resolved ? "right" : "wrong"}: ${alarmsOf(deep)[0]?.kind ?? "no verdict"}`,
    );
}

export default async function measure(): Promise<string> {
  const cases = chosen(patches(OPTIONS.all).filter((each) => OPTIONS.aside || isDevelopedOn(each)));
  // One after the other, so that both meet the same load and a run that is cut short has whole pairs.
  const pairs = cases.flatMap((each): Pair[] => {
    const [plain, deep] = [[], ["--deep"]].map((flags) => judgeAll([each], false, flags)[0]);
    return plain && deep ? [{ ...each, plain, deep }] : [];
  });
  const groups = Object.entries({
    "Put aside": pairs.filter((pair) => !isDevelopedOn(pair)),
    "Developed on": pairs.filter(isDevelopedOn),
  }).filter(([, group]) => group.length > 0);
  const held = heldOnlyByDeep(pairs);
  return `## \`--deep\` on real agents' patches

${markdownTable(
  ["Tasks", "Wrong patches stopped", "Right patches held up", "Shown to be a fix", "Median time"],
  [
    ...groups.flatMap(([name, group]) => rowsOf(name, group)),
    ["Target for `--deep`", "30%", "5% more than plain", "", "3 × plain"],
  ],
)}

Judged both ways: ${pairs.length} of ${cases.length} patches for Django and SymPy, in a fixed random order, with the issue as the task. Stopped and held up mean any verdict but \`accept\`. The checks were developed on the tasks whose name has a SHA-256 that begins with an even digit, and \`npm run bench -- deep --aside\` adds the others.

${held.length > 0 ? `Held up by \`--deep\` alone:\n\n${held.join("\n")}` : "`--deep` held up no patch that plain `verify` accepted."}`;
}
