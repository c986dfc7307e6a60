import { execFileSync } from "node:child_process";
import { runInThisContext } from "node:vm";
import { expect, it } from "vitest";
import { needs } from "../../test/support/needs.js";
import { fc } from "../../test/support/seeded.js";
import { javascript } from "./javascript.js";
import { python } from "./python.js";

const inScript = (code) => runInThisContext(javascript.mutation.wrongValue(code, ""));

it("gives another value of the same type in JavaScript", async () => {
  const values = fc.oneof(
    fc.integer(),
    fc.boolean(),
    fc.lorem(),
    fc.array(fc.integer()),
    fc.record({ a: fc.integer() }),
  );
  fc.assert(
    fc.property(values, (value) => {
      const wrong = inScript(JSON.stringify(value));
      expect(wrong).not.toEqual(value);
      expect([typeof wrong, Array.isArray(wrong)]).toEqual([typeof value, Array.isArray(value)]);
    }),
  );
  expect(await inScript("Promise.resolve(new Set([2]))")).toEqual(new Set([103]));
  expect(inScript("(() => { const a = { n: 2 }; a.self = a; return a; })()").n).toBe(103);
});

it("does so in Python, whatever names are in scope", (context) => {
  needs(context, "python3");
  const wrong = python.mutation.wrongValue("[2, 'a', True, {'k': (2.5,)}]", "");

  expect(execFileSync("python3", ["-c", `type = list = 0\nprint(${wrong})`], { encoding: "utf8" })).toBe(
    "[103, '~', False, {'k': (103.5,)}, 103]\n",
  );
});
