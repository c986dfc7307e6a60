import { expect, it } from "vitest";
import { keepsSense, weakened } from "./rewording.js";

it.each([
  ["Drift is the dominant view.", "Drift is one of several competing views."],
  ["Naps always help in all trials.", "Naps sometimes help in some trials."],
  ["Naps never help.", "Naps seldom help."],
  ["Naps do not always help.", "Naps do not always help."],
  ["Not all naps help.", "Not all naps help."],
  ["The cause is not entirely known.", "The cause is not entirely known."],
  ["All-cause mortality fell, and cures are rare.", "All-cause mortality fell, and cures are rare."],
])("weakens %j to %j", (claim, weaker) => {
  expect(weakened(claim)).toBe(weaker);
});

it.each([
  ["Naps may improve memory.", true],
  ["Naps do not improve memory.", false],
  ["Naps improve memory by 20%.", false],
  ["Coffee delays sleep.", false],
])("takes %j for the same claim: %s", (reworded, same) => {
  expect(keepsSense("Naps improve memory.", reworded)).toBe(same);
});
