import { expect, it } from "vitest";
import { parseConfig } from "../../platform/config/config.js";
import { loosenings } from "./loosening.js";

const checks = (...list) => `verify: [${list.join(", ")}]`;
const TEST = "{ type: command, run: npm test }";
const withKey = (key) => TEST.replace(" }", `, ${key} }`);

it.each([
  [checks(TEST), checks("{ type: command, run: 'true' }"), "the check `npm test` no longer runs"],
  [checks(TEST), checks(withKey("when: unsure")), "the check `npm test` has another when"],
  [checks(TEST), checks(withKey("paths: docs")), "the check `npm test` has another paths"],
  ["", checks("{ type: diff, enabled: false }"), "the diff check no longer runs"],
  ["", checks("{ type: diff, severity: { suppression: info } }"), "the diff check has another severity"],
  ["", checks("{ type: command, run: ls }"), "the check `npm test` no longer runs"],
  ["", "confidence: { accept: 0.8 }", "confidence.accept falls from 0.85 to 0.8"],
  ["", "knownFailures: [a]", "knownFailures excuses more tests"],
  ["", "hook: { skip: [npm test] }", "hook.skip leaves out more checks"],
  ["", checks(TEST, "{ type: strength }"), undefined],
  ["", checks("{ type: diff, scope: src }"), undefined],
  ["", checks("{ type: strength }", "{ type: checklist }"), undefined],
  ["", checks("{ type: strength }", "{ type: command, run: ls }"), "the check `npm test` no longer runs"],
  [checks(TEST), checks(withKey("timeoutMs: 9000")), undefined],
  [checks(TEST), "", undefined],
  ["", "confidence: { accept: 0.9, maxRetries: 0 }", undefined],
])("from %j to %j: %s", (before, after, expected) => {
  const detected = [{ type: "command", run: "npm test", kind: "test" }];

  expect(loosenings(parseConfig(before), parseConfig(after), detected)).toEqual(expected ? [expected] : []);
});
