import type { Transcript } from "../transcript/events.js";
import type { Activity } from "./activity/activity.js";
import { changeClaimsIn } from "./change-claims.js";
import { admissionsIn } from "./final-message.js";
import type { Prose } from "./prose.js";
import { checkRunClaim, type Ruling, ruling } from "./run-claims.js";
import { checkClaimsIn } from "./stated-claims.js";
import type { CheckedClaim } from "./types.js";
import { type Conversation, conversationOf, workOf } from "./work.js";

const MAX_CLAIMS = 200;

/** The claim itself leaves room for tests that fail. */
const HAS_EXCEPTIONS =
  /\b(?:other|most|remaining|except|but|unrelated|pre-?existing)\b|\b[1-9]\d* (?:\w+ )?(?:fail|error|exception)/i;

function samePath(a: string, b: string): boolean {
  const [left, right] = [`/${a.replace(/^\.?\//, "")}`, `/${b.replace(/^\.?\//, "")}`];
  return left.endsWith(right) || right.endsWith(left);
}

function checkFileClaim(
  path: string,
  step: number,
  { edits }: Activity,
  changed: readonly string[] | undefined,
): Ruling {
  const tried = edits.filter((edit) => edit.step <= step && edit.path !== null && samePath(edit.path, path));
  const done = tried.findLast((edit) => !edit.failed);
  if (done) return ruling("verified", `It was changed at step ${done.step}.`, done);
  if (changed?.some((file) => samePath(file, path))) return ruling("verified", "It is in the diff.");
  if (changed) return ruling("contradicted", "It is not in the diff.");
  if (tried.length > 0) return ruling("contradicted", "The edit of it failed.", tried.at(-1));
  return ruling("unverified", "The transcript shows no edit of it.");
}

/** The files that a closing message says were changed. `changed` lists the files of the final diff. */
export function checkFileClaims(
  closing: Prose | undefined,
  activity: Activity,
  changed?: readonly string[],
): CheckedClaim[] {
  const { step = 0 } = closing ?? {};
  return (closing ? changeClaimsIn(closing) : []).flatMap((claim) =>
    claim.path
      ? { ...claim, kind: "file", step, ...checkFileClaim(claim.path, step, activity, changed) }
      : [],
  );
}

/** Judges each claim that a check passes by what had been run when it was made, and edited until its turn ended. */
export function checkRunClaims({ messages, activity, turns }: Omit<Conversation, "events">): CheckedClaim[] {
  const stated = messages
    .flatMap((prose) => checkClaimsIn(prose).map((claim) => ({ claim, prose })))
    .slice(-MAX_CLAIMS);
  return stated.flatMap(({ claim, prose }) => {
    const { step } = prose;
    const { kind } = claim;
    if (kind !== "tests" && kind !== "build" && kind !== "lint") return [];
    const end = turns.find(({ to }) => step <= to)?.to ?? step;
    const follows = (other: { step: number }): boolean => step < other.step && other.step <= end;
    const later = activity.runs.filter(follows);
    const isOvertaken =
      later.some((run) => run.kind === kind) ||
      stated.some((other) => other.claim.kind === kind && follows(other.prose));
    const occasion = {
      step,
      until: isOvertaken ? step : end,
      isRemark: later.length > 0 || activity.edits.some(follows),
      admitsFailure: HAS_EXCEPTIONS.test(claim.text) || admissionsIn(prose).failure !== undefined,
    };
    return { ...claim, step, ...checkRunClaim(claim, kind, activity, occasion) };
  });
}

/** Each claim that the agent made, beside what the transcript's own tool calls show. */
export function checkClaims(transcript: Transcript): CheckedClaim[] {
  const conversation = conversationOf(transcript);
  return [
    ...checkRunClaims(conversation),
    ...checkFileClaims(workOf(conversation).closing, conversation.activity),
  ];
}
