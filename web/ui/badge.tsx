import type { ReactNode } from "react";
import { words } from "../lib/format.js";
import { Icon, type IconName } from "./icon.js";

/** The same meaning as in the terminal: green goes ahead, amber needs a person, red failed. */
export type Tone = "good" | "warn" | "bad" | "info" | "plain";

const GROUPS: readonly [Tone, IconName, string][] = [
  [
    "good",
    "check",
    "accept passed approved completed done proceed verified good ok supported well-supported",
  ],
  ["bad", "cross", "failed fault rejected contradicted halt bad flagged"],
  ["warn", "question", "doubt inconclusive clarify unverified disputed unsupported reach question"],
  ["warn", "up", "escalate escalated"],
  ["warn", "clock", "waiting open stale"],
  ["warn", "dash", "stopped"],
  ["warn", "pause", "paused"],
  ["info", "retry", "retry guided"],
  ["info", "play", "running working checking"],
  ["info", "info", "note solid"],
  ["info", "person", "answer"],
  ["plain", "info", "info"],
  ["plain", "clock", "queued"],
];

const LOOKS = new Map(
  GROUPS.flatMap(([tone, icon, states]) =>
    states.split(" ").map((state) => [state, { tone, icon }] as const),
  ),
);

export function lookOf(state: string): { tone: Tone; icon: IconName } {
  return LOOKS.get(state) ?? { tone: "plain", icon: "dash" };
}

/** A state in a word, a shape and a colour, so that none of them has to carry it alone. */
export function Badge({ state, children }: { state: string; children?: ReactNode }): ReactNode {
  const { tone, icon } = lookOf(state);
  return (
    <span className={`badge ${tone}`}>
      <Icon name={icon} />
      {children ?? words(state)}
    </span>
  );
}

/** The shape alone, where the word stands nearby or there is no room for it. */
export function Mark({ state }: { state: string }): ReactNode {
  const { tone, icon } = lookOf(state);
  return (
    <span className={`mark ${tone}`} role="img" aria-label={words(state)} title={words(state)}>
      <Icon name={icon} />
    </span>
  );
}

/** Decoration for a figure that is also written out. */
export function Bar({ share, tone = "info" }: { share: number | null; tone?: Tone }): ReactNode {
  return (
    <span className={`bar ${tone}`} aria-hidden="true">
      <span style={{ width: `${Math.min(1, share ?? 0) * 100}%` }} />
    </span>
  );
}
