import type { Change } from "../../change/change.js";
import type { Scratch } from "../oracle.js";

const SCRIPT = ".credence/try.sh";
const VARIABLES = ".credence/env.sh";

/** The one command that a tester is allowed. Through it, what the tester tries gets no keys either. */
export const TRY = `sh ${SCRIPT}`;

/** Puts the script in the tester's copy. It writes only working files, since a sandbox may protect `.git`. */
export async function addTryScript(
  copy: Scratch,
  { base, tree }: Pick<Change, "base" | "tree">,
  timeoutMs: number,
): Promise<void> {
  const move = (from: string, to: string): string =>
    `git diff-tree -p --binary ${from} ${to} | git apply --whitespace=nowarn`;
  await copy.write(
    SCRIPT,
    `cd "$(dirname "$0")/.." || exit 125
if [ "$1" = --before ]; then
  shift
  ${move(tree, base)} || exit 125
  trap '${move(base, tree)}' EXIT
  trap 'exit 130' INT TERM
fi
env -i /bin/sh -c '. ./${VARIABLES}; eval "$1"' sh "$*"
`,
  );
  await copy.runUntrusted(`export -p > ${VARIABLES}`, { timeoutMs });
}
