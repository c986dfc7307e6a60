import { expect, it } from "vitest";
import { render, style, table, wantsColour } from "./style.js";

it("prints our colours, and nobody else's terminal codes", () => {
  const text = style.red("a\u001b[2J\u001b]0;title\u0007\r\u202eb");
  expect([render(text, true), render(text, false)]).toEqual(["\u001b[31mab\u001b[0m", "ab"]);
});

it("uses colour only on a terminal that wants it", () => {
  const wants = (isTTY, env) => wantsColour({ isTTY }, env);
  expect([
    wants(true, {}),
    wants(false, {}),
    wants(true, { NO_COLOR: "1" }),
    wants(false, { FORCE_COLOR: "1" }),
  ]).toEqual([true, false, false, true]);
});

it("aligns styled cells", () => {
  expect(
    render(
      table([
        [style.bold("a"), "b"],
        ["ccc", "d"],
      ]),
      false,
    ),
  ).toBe("a    b\nccc  d");
});
