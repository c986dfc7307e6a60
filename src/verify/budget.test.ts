import { expect, it } from "vitest";
import { budgetOf } from "./budget.js";

it.each([
  [{}, {}, { budgetMs: 120_000 }],
  [{}, { CI: "true" }, {}],
  [{}, { CI: "false" }, { budgetMs: 120_000 }],
  [{ all: true }, {}, { all: true }],
  [{ budget: "90s" }, { CI: "true" }, { budgetMs: 90_000 }],
  [{ budget: "1m30s", all: true }, {}, { budgetMs: 90_000, all: true }],
  [{ budget: "45" }, {}, { budgetMs: 45_000 }],
  [{ budget: "1.5M" }, {}, { budgetMs: 90_000 }],
])("takes %j in %j as %j", (request, env, expected) => {
  expect(budgetOf(request, env)).toEqual(expected);
});

it.each(["", "soon", "0s", "-5s", "5 weeks"])("refuses the budget %j", (budget) => {
  expect(() => budgetOf({ budget })).toThrow("Write it as 90s");
});
