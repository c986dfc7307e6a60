import { expect, it } from "vitest";
import * as z from "zod";
import { fc } from "../../../test/support/seeded.js";
import { extractJson, jsonValues } from "./json-reply.js";

it.each([
  ['<think>{"score":1}</think>{"score":7.5}', 7.5],
  ['Sure!\n```json\n{"score": 2,}\n```\nSee [1].', 2],
  ["{score: 3, note: 'a {b'}", 3],
  ['{"score": 4, "note": "two\nlines"}', 4],
  ['<think>it is {"score":1}', undefined],
  ['{"score": "high"}', undefined],
  ["The score is 7.", undefined],
])("reads %j", (reply, score) => {
  expect(extractJson(reply, z.object({ score: z.number() }))?.score).toBe(score);
});

it("finds any object that prose surrounds", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.lorem(), (value, prose) => {
      const text = JSON.stringify({ value });
      expect(jsonValues(`${prose}: ${text} ${prose}`)).toEqual([JSON.parse(text)]);
    }),
  );
});
