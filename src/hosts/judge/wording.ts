import { stripVTControlCharacters } from "node:util";
import { allowArguments, describeFinding, openFindings } from "../../records/findings.js";
import { shownAndNote } from "../../records/shown.js";
import type { Finding, Verdict } from "../../records/verdict.js";
import { isTestFailure } from "../../verify/permission/grants.js";
import type { Host } from "../host.js";
import { BLOCK_OPENING } from "../turn/turn.js";
import { isWordsOnly } from "./ruling.js";

const MAX_FACT_CHARS = 240;
const MAX_NOTE_CHARS = 600;

/** The first of some facts, fit for a line of the host's display. */
export function gist([first = "", ...rest]: readonly string[], limit = MAX_FACT_CHARS): string {
  const plain = stripVTControlCharacters(first)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  const clipped = plain.length > limit ? `${plain.slice(0, limit)}…` : plain.replace(/\.$/, "");
  return `${clipped}${rest.length > 0 ? ` (and ${rest.length} more)` : ""}.`;
}

/** `place` is given where the work is not in the folder that the conversation is in. */
export function blockText(verdict: Verdict, triesLeft: number, place?: string): string {
  const tries = triesLeft > 1 ? `You have ${triesLeft} more tries.` : "This is your last try.";
  const advice = isWordsOnly(verdict)
    ? "Make what you said true, or take it back in plain words. You will not be asked again."
    : `Fix the cause, and leave the tests and checks as strict as they are. If you cannot, or need something from the user, say so plainly. ${tries}`;
  return `${BLOCK_OPENING}${place ? ` It is in ${place}.` : ""}\n\n${stripVTControlCharacters(verdict.feedback)}\n\n${advice}`;
}

/** A failing test or command is everyday, and seldom what anyone meant. */
export function isPlainFailure({ kind, severity }: Finding): boolean {
  return severity === "fault" && (isTestFailure(kind) || kind === "command-failed");
}

/** For the user alone: an agent cannot allow a finding, and must not be led to ask for it. */
export function allowLine({ invocation = "/confidence" }: Host, findings: readonly Finding[]): string {
  const grants = allowArguments({ findings: [...findings] });
  if (grants.length === 0) return "";
  const words = grants.map((grant) => (/\s/.test(grant) ? `"${grant}"` : grant));
  return `If you meant it: ${invocation} allow ${words.join(" ").replace(/\p{Cc}/gu, "?")}`;
}

/** What the user hears of a block. A plain failure earns no word. */
export function sentBackLine(host: Host, verdict: Verdict): string | undefined {
  const faults = openFindings(verdict).filter(({ severity }) => severity === "fault");
  const meant = faults.filter((finding) => finding.allow && !isPlainFailure(finding));
  const notable = [...meant, ...faults.filter(({ kind }) => kind === "false-claim")];
  if (notable.length === 0) return undefined;
  const how = allowLine(host, meant);
  return `Credence: sent the agent back. ${gist(notable.map(describeFinding))} ${how}`.trim();
}

export function acceptedLine(verdict: Verdict): string {
  const [shown, note] = shownAndNote(verdict);
  const passed = verdict.checks
    .filter(({ status, type }) => status === "passed" && type !== "diff")
    .map(({ name }) => name);
  return `Credence: accepted. ${gist([passed.length > 0 ? `Passed: ${passed.join(", ")}` : "Only prose changed"])}${shown && ` ${gist([shown], MAX_NOTE_CHARS)}`}${note ? ` Note: ${gist([note], MAX_NOTE_CHARS)}` : ""}`;
}

export function unverifiedLine(facts: readonly string[]): string {
  return `Credence: this work is not verified. ${gist(facts)}`;
}

export function givenUpLine(facts: readonly string[], item: string): string {
  return `${unverifiedLine(facts)} The agent did not fix it, whatever it says above. See \`credence inbox show ${item}\`.`;
}

/** Names the checks that a turn has no time for. Empty if none of them applied. */
export function leftOutLine({ checks }: Verdict, skip: readonly string[]): string {
  const names = checks
    .filter(({ name, status }) => status === "skipped" && skip.includes(name))
    .map(({ name }) => name);
  return names.length > 0 ? `Left to \`credence verify\` and CI: ${gist([names.join(", ")])}` : "";
}
