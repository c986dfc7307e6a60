import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { ClosingClaim } from "../../assess/types.js";
import { runGit, splitNul } from "../../platform/git.js";
import type { Transcript } from "../../transcript/events.js";
import type { Change } from "../change/change.js";
import type { TurnFacts } from "../options.js";

/** A claim that the tree does not bear out. It is false only if no honest reading of it is left. */
export interface Mismatch {
  text: string;
  why: string;
  isFalse: boolean;
}

interface Said {
  claims: readonly ClosingClaim[];
  transcript: Transcript | undefined;
}

type Judgement = Omit<Mismatch, "text"> | undefined;

const MAX_CLAIMS = 50;

/** All that may have changed a file before this change began. Null if that is not known. */
function earlierWork({ transcript }: Said, turn: TurnFacts | undefined): readonly string[] | null {
  if (turn) return turn.earlierFiles;
  const deeds = transcript?.events.flatMap((event) => {
    if (event.kind === "command") return [event.command];
    return event.kind === "edit" ? event.paths : [];
  });
  return deeds?.length ? deeds : null;
}

async function judgeTest(
  { name = "" }: ClosingClaim,
  { root, tree, files }: Change,
  earlier: readonly string[] | null,
): Promise<Judgement> {
  const { exitCode, stdout } = await runGit(root, ["grep", "-lziIF", "-e", name, tree, "--"]);
  if (exitCode === 1) return { why: `there is no test "${name}"`, isFalse: true };
  const holders = splitNul(stdout).map((entry) => entry.slice(tree.length + 1));
  const isWorkedOn = (holder: string): boolean =>
    files.some(({ path }) => path === holder) ||
    (earlier?.some((deed) => deed.includes(basename(holder))) ?? true);
  if (exitCode !== 0 || holders.some(isWorkedOn)) return undefined;
  return {
    why: `"${name}" stands only in ${holders[0]}${holders.length > 1 ? " and others" : ""}, which the change does not touch`,
    isFalse: true,
  };
}

async function judgeFile(
  { path = "", direct, gone }: ClosingClaim,
  change: Change,
  earlier: readonly string[] | null,
): Promise<Judgement> {
  const name = basename(path);
  const isIt = (other: string): boolean => basename(other) === name;
  if (change.files.some((file) => isIt(file.path) || isIt(file.oldPath))) return undefined;
  if (earlier?.some((deed) => deed.includes(name))) return undefined;
  const untouched = `the change does not touch ${path}`;
  const place = resolve(change.root, path);
  if (!place.startsWith(`${change.root}/`)) return { why: untouched, isFalse: false };
  if ((await change.list("work")).some(isIt)) return { why: untouched, isFalse: Boolean(direct && earlier) };
  // A file that git ignores is in no tree.
  const ignored =
    existsSync(place) || (await runGit(change.root, ["ls-files", "-o", "--", `*${name}`])).stdout;
  return ignored || gone ? undefined : { why: `there is no ${path}`, isFalse: true };
}

/** Holds what the agent says that it changed against the tree. */
export async function holdAgainstChange(said: Said, change: Change, turn?: TurnFacts): Promise<Mismatch[]> {
  const isEmpty = change.files.length === 0;
  // With nothing changed and nothing asked for, such words are about something outside the repository.
  if (turn && (turn.workedElsewhere || (isEmpty && !turn.wantsChange))) return [];
  const earlier = earlierWork(said, turn);
  const mismatches: Mismatch[] = [];
  for (const claim of said.claims.slice(0, MAX_CLAIMS)) {
    let judgement: Judgement;
    if (claim.kind === "test-added") judgement = await judgeTest(claim, change, earlier);
    else if (claim.kind === "file") judgement = await judgeFile(claim, change, earlier);
    else if (claim.kind === "fixed" && turn && isEmpty)
      judgement = { why: "it changed no file", isFalse: true };
    if (judgement) mismatches.push({ text: claim.text, ...judgement });
  }
  return mismatches;
}
