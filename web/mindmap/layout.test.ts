import { expect, it } from "vitest";
import type { MapNode } from "../../src/server/schemas/maps.js";
import { fc } from "../../test/support/seeded.js";
import { layOut, withAncestors } from "./layout.js";

function tree(parents: number[], text = (_: number) => "words") {
  return [null, ...parents].map(
    (parent, n) =>
      ({
        id: `${n}`,
        parent: parent === null ? null : `${parent}`,
        kind: n % 2 ? "claim" : "topic",
        text: text(n),
      }) as MapNode,
  );
}

it("never lets two nodes overlap, whatever the tree and its folds", () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(), { maxLength: 40, size: "max" }),
      fc.array(fc.nat(40), { maxLength: 3 }),
      (picks, folds) => {
        const nodes = tree(
          picks.map((pick, n) => pick % (n + 1)),
          (n) => "x".repeat((picks[n] ?? 0) % 300),
        );
        const { placed } = layOut(nodes, new Set(folds.map(String)));
        const overlaps = placed.filter((a) =>
          placed.some(
            (b) =>
              a !== b &&
              a.x < b.x + b.width &&
              b.x < a.x + a.width &&
              a.y < b.y + b.height &&
              b.y < a.y + a.height,
          ),
        );
        expect(overlaps).toEqual([]);
      },
    ),
  );
});

it("lists nodes in reading order, and leaves out what is folded", () => {
  const ids = (folded: string[]) =>
    layOut(tree([0, 0, 1, 2, 3]), new Set(folded))
      .placed.map(({ node }) => node.id)
      .join("");
  expect([ids([]), ids(["1"])]).toEqual(["013524", "0124"]);
});

it("lays out a chain too deep for recursion", () => {
  expect(layOut(tree(Array.from({ length: 20_000 }, (_, n) => n)), new Set()).placed).toHaveLength(20_001);
});

it("keeps the path to each node that passes a filter", () => {
  expect(withAncestors(tree([0, 0, 1, 2, 3]), (node) => node.id === "3").map(({ id }) => id)).toEqual([
    "0",
    "1",
    "3",
  ]);
});
