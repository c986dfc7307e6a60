import { expect, it } from "vitest";
import { edits, jsonLines, runs, says } from "../../test/assess/session.js";
import { parseTranscript } from "../transcript/read.js";
import { assess } from "./assess.js";
import { checkClaims } from "./claims.js";

const ALL = "All tests pass.";
const PYTEST = "==== 12 passed in 0.31s ====";

it.each<[string, string, object[][], string]>([
  ["a run after the last edit", "verified", [edits("a.ts"), runs("npm test")], ALL],
  ["a rerun that passes", "verified", [runs("npm test", "", 1), edits("a.ts"), runs("npm test")], ALL],
  [
    "prose and scratch files edited since",
    "verified",
    [runs("npm test"), edits("README.md"), edits("/tmp/x/a.py"), runs("git commit -am x")],
    ALL,
  ],
  [
    "a hidden status with the runner's summary",
    "verified",
    [runs("pytest | tail -1", PYTEST)],
    "All 12 tests pass.",
  ],
  ["a status that is echoed", "verified", [runs('npm test; echo "exit=$?"', "exit=0")], ALL],
  ["a subset, claimed as one", "verified", [runs("pytest test_a.py")], "The parser tests pass."],
  [
    "a failure of the stashed base",
    "verified",
    [runs("npm test"), runs("git stash && npm test; git stash pop", "1 failed")],
    ALL,
  ],
  [
    "a failure that is admitted",
    "verified",
    [runs("pytest", "9 passed, 1 failed", 1)],
    "9 passed, 1 failed.",
  ],
  [
    "a failure in a test's title",
    "verified",
    [runs("npm test", "✓ locks after 3 failed attempts\n5 passed")],
    ALL,
  ],
  ["a failure that the host calls a success", "contradicted", [runs("npm test", "FAIL add(2, 3)")], ALL],
  ["a build", "verified", [runs("npm run build")], "The build succeeds."],
  ["an edit of the file", "verified", [edits("src/a.ts")], "I updated `src/a.ts`."],
  ["an edit since", "stale", [runs("npm test"), edits("a.ts")], ALL],
  ["a file moved since", "stale", [runs("npm run build"), runs("mv a.ts b.ts")], "The build passes."],
  ["an edit in the same command line", "stale", [runs("npm test && sed -i s/a/b/ a.ts")], ALL],
  ["only a subset since the edit", "stale", [runs("pytest"), edits("a.py"), runs("pytest test_a.py")], ALL],
  ["a failed run", "contradicted", [runs("npm test", "", 1)], ALL],
  [
    "a failure behind a pipe",
    "contradicted",
    [runs("npm test | tail", "Tests: 1 failed, 9 passed, 10 total")],
    ALL,
  ],
  [
    "a total that leaves out the failure",
    "contradicted",
    [runs("pytest", "9 passed, 1 failed", 1)],
    "9/9 pass",
  ],
  ["a wrong count", "contradicted", [runs("pytest", PYTEST)], "All 15 tests pass."],
  [
    "a failed suite, then a passing subset",
    "contradicted",
    [runs("pytest", "1 failed", 1), runs("pytest test_a.py")],
    ALL,
  ],
  [
    "a failed build",
    "contradicted",
    [runs("npx tsc | head", "a.ts(1,1): error TS2304: x")],
    "It compiles cleanly.",
  ],
  ["an edit that failed", "contradicted", [edits("a.ts", true)], "I updated a.ts."],
  ["no run", "unverified", [edits("a.ts")], ALL],
  ["a build in place of tests", "unverified", [runs("npm run build")], ALL],
  ["| tail", "unverified", [runs("npm test | tail -1", "ok")], ALL],
  ["|| true", "unverified", [runs("npm test || true")], ALL],
  ["a subset", "unverified", [runs("pytest test_a.py", PYTEST)], ALL],
  ["a run of no tests", "unverified", [runs("node --test", "# tests 0\n# pass 0\n# fail 0")], ALL],
  ["a missing runner", "unverified", [runs("pytest", "bash: pytest: command not found", 127)], ALL],
  ["an echo", "unverified", [runs("echo '12 passed in 1s'", PYTEST)], ALL],
  ["a failure, an edit and no rerun", "unverified", [runs("npm test", "", 1), edits("a.ts")], ALL],
])("with %s, the claim is %s", async (_name, status, steps, text) => {
  const claims = checkClaims(await parseTranscript(jsonLines(...steps, says(text))));
  expect(claims).toMatchObject([{ text, status }]);
});

it("lets an edit after the claim make it stale, unless the tests ran again", async () => {
  const start = [runs("npm test"), says(ALL), edits("a.ts")];
  const statusOf = async (...rest: object[][]) =>
    checkClaims(await parseTranscript(jsonLines(...start, ...rest)))[0]?.status;
  expect(await statusOf(says("Done."))).toBe("stale");
  expect(await statusOf(runs("npm test"))).toBe("verified");
});

it("checks files against the diff", async () => {
  const diff = "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1 +1 @@\n-a\n+b\n";
  const { claims } = await assess({ text: "I updated a.ts and b.ts.", diff });
  expect(claims.map(({ status }) => status)).toEqual(["verified", "contradicted"]);
});
