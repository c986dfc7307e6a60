import { expect, it } from "vitest";
import * as z from "zod";
import { validated } from "../../src/server/input.js";
import { explain } from "./plain-words.js";

it.each([
  [
    "not-found",
    'There is no run "x". `credence runs` lists them.',
    'There is no run "x". It may have been removed. Choose another from the list.',
  ],
  [
    "disk-full",
    "The disk is full. Free some space, or run `credence gc`.",
    "The disk is full. Free some space. Ask whoever runs this server to look at its log.",
  ],
  ["bad-usage", "Give --name.", "That did not work. Correct it and try again."],
  [
    "bad-config",
    "credence.yaml line 2: src/api/a--b is no key.",
    "credence.yaml line 2: src/api/a--b is no key.",
  ],
  [undefined, undefined, "That did not work. Ask whoever runs this server to look at its log."],
])("puts %s in words for the page", (code, message, said) => {
  expect(explain({ code, message })).toBe(said);
});

it.each([
  [{ task: "x".repeat(11) }, "The task is too long. Shorten it to 10 characters."],
  [{ task: "" }, "The task is missing. Fill it in."],
  [{ limits: { maxTokens: 1.5 } }, "The max tokens must be a whole number."],
  [{ limits: { maxTokens: 0 } }, "The max tokens must be more than 0."],
  [{ other: 1 }, "This page is of another version than the server. Reload it."],
])("never shows the schema's own words for %j", (body, inPage) => {
  const schema = z
    .strictObject({ task: z.string().min(1).max(10), limits: z.object({ maxTokens: z.int().positive() }) })
    .partial();
  expect(() => validated(schema, body, "body")).toThrow(expect.objectContaining({ inPage }));
});
