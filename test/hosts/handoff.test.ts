import { expect, it } from "vitest";
import { ALSO_RIGHT, gated, wrong } from "./calculator.js";

it("hands over the task, the score and what is verified, assumed and open, until an edit voids it", async () => {
  const gate = await gated();
  const handoff = async () => (await gate.cli(["handoff", "--json"])).json();
  expect(await handoff()).toMatchObject({ score: null, verified: [], decision: null });
  await gate.prompt("Swap the operands");
  gate.write({ "add.js": ALSO_RIGHT });
  await gate.stop(
    "I swapped them. I'm assuming that callers only pass numbers. Which changelog do you want this in?",
  );

  expect(await handoff()).toMatchObject({
    task: "Swap the operands",
    score: 1,
    verified: expect.arrayContaining([expect.stringMatching(/^sum/)]),
    assumed: [expect.stringContaining("only pass numbers")],
    open: [expect.stringContaining("Which changelog")],
  });
  expect((await gate.cli(["handoff"])).stdout).toMatch(
    /## Task[\s\S]*## Verified\n\n- sum[\s\S]*## Assumed[\s\S]*## Open/,
  );

  gate.write({ "add.js": wrong() });
  expect(await handoff()).toMatchObject({ score: null, stale: true, verified: [] });
});
