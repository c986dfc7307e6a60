import type { Tone } from "../ui/badge.js";

export interface Measure {
  key: "firstAttemptSuccess" | "retriesHelped" | "neededPerson" | "falseAlarms" | "misses";
  label: string;
  /** What the share is of. */
  of: string;
  tone: Tone;
}

export const MEASURES: readonly Measure[] = [
  { key: "firstAttemptSuccess", label: "Passed first time", of: "pieces of work", tone: "good" },
  { key: "retriesHelped", label: "Retries helped", of: "retries", tone: "info" },
  { key: "neededPerson", label: "Needed a person", of: "pieces of work", tone: "warn" },
  { key: "falseAlarms", label: "False alarms", of: "judged alarms", tone: "warn" },
  { key: "misses", label: "Misses", of: "judged passes", tone: "bad" },
];
