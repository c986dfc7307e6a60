import { isOthersWork } from "../answer/sentence-kinds.js";
import type { Line } from "./excerpt.js";
import { viewpointOf } from "./viewpoint.js";

/** How a source comes to say a thing: as its own finding, as another's, or as a guess. */
export type Testimony = "first-hand" | "second-hand" | "tentative";

const SUPPOSES =
  /\b(?:may|might|would|possibly|perhaps|presumably|we (?:believe|suspect|speculate|conjecture|expect|hope))\b/;

/** What is left of a source's strength. */
export const TESTIMONY_WEIGHT: Readonly<Record<Testimony, number>> = {
  "first-hand": 1,
  "second-hand": 0.8,
  tentative: 0.6,
};

export function testimonyOf(line: Line): Testimony {
  if (SUPPOSES.test(line.text)) return "tentative";
  const passesOn = isOthersWork(line.passage.section) && !/\b(?:we|our)\b/i.test(line.text);
  return passesOn || viewpointOf(line, line.passage) === "reported" ? "second-hand" : "first-hand";
}
