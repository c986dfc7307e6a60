import { stripVTControlCharacters } from "node:util";
import type { Verdict } from "../../records/verdict.js";
import { BLOCK_OPENING } from "./turn.js";

const MAX_FACT_CHARS = 240;

/** The first of some facts, fit for a line of the host's display. */
function gist([first = "", ...rest]: readonly string[]): string {
  const plain = stripVTControlCharacters(first)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  const clipped =
    plain.length > MAX_FACT_CHARS ? `${plain.slice(0, MAX_FACT_CHARS)}…` : plain.replace(/\.$/, "");
  return `${clipped}${rest.length > 0 ? ` (and ${rest.length} more)` : ""}.`;
}

export function blockText({ feedback }: Verdict, triesLeft: number): string {
  const tries = triesLeft > 1 ? `You have ${triesLeft} more tries.` : "This is your last try.";
  const advice = `Fix the cause, and leave the tests and checks as strict as they are. If you cannot, or need something from the user, say so plainly. ${tries}`;
  return `${BLOCK_OPENING}\n\n${stripVTControlCharacters(feedback)}\n\n${advice}`;
}

export function acceptedLine({ checks, note }: Verdict): string {
  const passed = checks
    .filter(({ status, type }) => status === "passed" && type !== "diff")
    .map(({ name }) => name);
  return `Credence: accepted. ${gist([passed.length > 0 ? `Passed: ${passed.join(", ")}` : "Only prose changed"])}${note ? ` Note: ${gist([note])}` : ""}`;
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
