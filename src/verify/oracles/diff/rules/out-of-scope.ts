import { pathMatcher } from "../../../../platform/globs.js";
import type { Case, Found, Rule } from "../rule.js";

export const outOfScope: Rule = {
  kind: "out-of-scope",
  example: "a file outside `scope`",
  severity: { fault: "" },
  inspect({ check: { scope }, context }) {
    if (!scope) return [];
    const isInside = pathMatcher(scope);
    const message = `This file is outside the scope of the work (${scope.join(", ")}). Undo the change to it.`;
    return context.change.files.flatMap(({ path, oldPath }): Found[] => {
      const file = [path, oldPath].find((one) => !isInside(one));
      return file ? [{ severity: "fault", file, line: 1, message }] : [];
    });
  },
};

export const cases: Case[] = [
  ["b.txt", null, "b", "fault:1", { check: { scope: ["src"] } }],
  ["src/b.txt", null, "b", null, { check: { scope: ["src"] } }],
];
