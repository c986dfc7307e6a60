import { expect, it } from "vitest";
import { parseCommandLine } from "./shell.js";

it.each([
  ["npm test", false],
  ["cd app && CI=1 timeout 60 npm test 2>&1", false],
  ["npm test && echo ok", false],
  ["set -o pipefail; npm test | tail", false],
  ["set -e\nnpm test\necho ok", false],
  ["npm test || exit 1", false],
  ["/bin/bash -lc 'npm test'", false],
  ["npm test | tail -1", true],
  ["npm test || true", true],
  ["npm test; echo done", true],
  ["npm test &", true],
  ["! npm test", true],
  ["true || npm test", true],
  ["(npm test) | tee log", true],
  ["sh -c 'npm test' | head", true],
  ["if npm test; then echo ok; fi", true],
])("in %j the status is hidden: %s", (line, masked) => {
  expect(parseCommandLine(line).find(({ argv }) => argv[0] === "npm")).toMatchObject({
    argv: ["npm", "test"],
    masked,
  });
});
