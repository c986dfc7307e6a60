import { expect, it } from "vitest";
import { parseConfig } from "./config.js";

it("gives the defaults for an empty file, and for keys with nothing under them", () => {
  expect(parseConfig("# nothing\nagents:\nthresholds:\n")).toEqual(parseConfig(""));
  expect(parseConfig("")).toMatchObject({ thresholds: { proceed: 0.85 }, confidence: { maxRetries: 2 } });
});

it.each([
  ["agents: {}\nverfy: []", /:2: .*Did you mean "verify"/],
  ["verify:\n  - { type: diff }\n  - type: comand", /:3: .*Did you mean "command"/],
  ["verify:\n  - type: command\n    run: x\n    timeoutMs: soon", /:4: .*must be a/],
  ["verify:\n  - type: command", /:2: .*run: is missing/],
  ["\nthresholds: { proceed: 0.6, note: 0.7 }", /:2: .*note \(0.7\) is above proceed/],
  ["confidence:\n  accept: 85", /:2: .*from 0 to 1/],
  ["agents:\n  a: { command: x, acp: y }", /:2: .*exactly one/],
  ["verify:\n  - type: checklist\n    criteria:\n      - { patern: x }", /:4: .*Did you mean "pattern"/],
  ["verify: [\n", /:\d: not valid YAML/],
  ["- a list", /:1: the file: must be a mapping/],
])("names the line and the mend for %j", (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});
