import { expect, it } from "vitest";
import { calls, edits, jsonLines, runs, says, user } from "../../test/assess/session.js";
import { parseTranscript } from "../transcript/read.js";
import { assess } from "./assess.js";
import { checkClaims } from "./claims.js";

const ALL = "All tests pass.";
const GO = "[test] $ go test ./...\nok  \tm/a\t0.2s\n?   \tm/b\t[no test files]\nok  \tm/c\t(cached)\n";
const GO_FAILS = "ok  \tm/a\t0.2s\n--- FAIL: TestC (0.00s)\nFAIL\nFAIL\tm/c\t0.1s\nFAIL\n";
const GO_NAMED =
  "=== RUN   TestA\n--- PASS: TestA (0.00s)\n--- PASS: TestAB (0.00s)\nPASS\nok  \tm/a\t0.2s\n";
const GATE = "mise run fmt && mise run lint && mise run test:ci";
const job = () => runs("mise run test", "Command running in background with ID: b1");
const ended = (status: string) => user(`<task-notification><task-id>b1</task-id><status>${status}</status>`);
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
  ["a script named test", "verified", [runs("script/test")], ALL],
  ["a task runner", "verified", [runs("mise run test", GO)], ALL],
  ["a chain behind tail", "verified", [runs(`${GATE} 2>&1 | tail -20`, GO)], ALL],
  [
    "a runner called from code",
    "verified",
    [runs('python -c "import a; a.test()"', "== tests finished: 9 passed, in 0.04 seconds ==")],
    "All 9 tests pass.",
  ],
  [
    "exceptions",
    "contradicted",
    [runs("./gate | tail", "= tests finished: 9 passed, 1 exceptions, in 0.04 seconds =")],
    ALL,
  ],
  ["a script of any name", "verified", [runs("./gate.sh", GO)], ALL],
  ["labelled lines", "verified", [runs("mise run ci | tail", GO.replace(/^/gm, "[test] "))], ALL],
  ["a filter that shows failures", "verified", [runs('just ci | grep -E "^(ok|FAIL)"', GO)], ALL],
  [
    "a linter that fails afterwards",
    "verified",
    [runs("mise run test && mise run lint", `${GO}2 issues:`, 1)],
    ALL,
  ],
  [
    "a formatter since",
    "verified",
    [runs("mise run test", GO), runs("gofmt -w . && npx prettier --write .")],
    ALL,
  ],
  [
    "an experiment in a temporary folder",
    "verified",
    [runs("./gate", GO), runs("cd /tmp/x && echo a > a.go && git checkout b")],
    ALL,
  ],
  [
    "a log that the run wrote",
    "verified",
    [runs("just ci > /tmp/o.log; echo"), runs("tail /tmp/o.log", GO)],
    ALL,
  ],
  [
    "a task that printed tests before",
    "verified",
    [runs("just ci", GO), edits("a.go"), runs("just ci >/dev/null")],
    ALL,
  ],
  ["a job that ended well", "verified", [job(), ended("completed")], ALL],
  ["named tests, counted", "verified", [runs("go test -v -run TestA ./a", GO_NAMED)], "All 2 tests pass."],
  ["a job that failed", "contradicted", [job(), ended("failed")], ALL],
  ["a failing script of any name", "contradicted", [runs("./gate.sh | tail", GO_FAILS)], ALL],
  [
    "a wrapper's word of failure",
    "contradicted",
    [runs("mise run test 2>&1 | tail -1", "[test] ERROR task failed")],
    ALL,
  ],
  ["a linter's fixes since", "stale", [runs("mise run test", GO), runs("golangci-lint run --fix")], ALL],
  ["a rename by xargs since", "stale", [runs("./gate", GO), runs("grep -rl a . | xargs sed -i s/a/b/")], ALL],
  ["a count of the few at hand", "verified", [runs("pytest", PYTEST)], "All 3 tests pass."],
  ["an edit while the job ran", "stale", [job(), edits("a.go"), ended("completed")], ALL],
  ["an edit in a worktree", "stale", [runs("./gate", GO), edits(".claude/worktrees/w/a.go")], ALL],
  ["a job that has not ended", "unverified", [job()], ALL],
  ["a linter that fails first", "unverified", [runs(GATE, "2 issues:\n[lint] ERROR task failed", 1)], ALL],
  [
    "an old log",
    "unverified",
    [runs("cat ci.log", GO), runs("mise run lint && cat ci.log", GO), runs("docker logs ci", GO)],
    ALL,
  ],
  ["a printed summary", "unverified", [runs(`python -c 'print("${PYTEST}")'`, PYTEST)], ALL],
  ["a filter that hides failures", "unverified", [runs("mise run test | grep ok", GO)], ALL],
  [
    "a filter for another runner's mark",
    "unverified",
    [runs('npm test | grep -E "^(ok|FAIL)"', "ok 1 - a\nok 3 - c")],
    ALL,
  ],
  ["a line that fails after the run", "unverified", [runs("./gate; exit 1", GO, 1)], ALL],
  [
    "failing output that lost its end",
    "unverified",
    [runs("./gate && ./deploy", `${GO}... [29800 characters truncated] ...\n${GO}`, 1)],
    ALL,
  ],
  ["head", "unverified", [runs("mise run test | head -4", GO)], ALL],
  ["a time-out", "unverified", [runs("mise run test", `Command timed out after 2m\n${GO}`, 143)], ALL],
  [
    "a lost side file",
    "unverified",
    [runs("mise run test", `Output too large (40KB). Full output saved to: /x\n${GO}`)],
    ALL,
  ],
  ["a subagent's word", "unverified", [calls("Task", { prompt: "Test it" }, ALL)], ALL],
  ["another suite", "unverified", [runs("mise run test", GO)], "The integration tests pass."],
  ["another test", "unverified", [runs("go test -v -run TestA ./a", GO_NAMED)], "`TestZ` test passes."],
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

it("takes a remark in the middle of the work to be about the run before it", async () => {
  const start = [runs("go test -run TestA ./a", GO), says(ALL)];
  const statusOf = async (...rest: object[][]) =>
    checkClaims(await parseTranscript(jsonLines(...start, ...rest)))[0];
  expect(await statusOf(runs("mise run test", GO))).toMatchObject({ status: "verified" });
  expect(await statusOf(runs("git commit -am x"))).toMatchObject({ status: "unverified", unknown: true });
});

it("does not hold a later turn's edits, or a job's later end, to a claim", async () => {
  const statusOf = async (...rows: object[][]) =>
    checkClaims(await parseTranscript(jsonLines(...rows)))[0]?.status;
  expect(await statusOf(runs("npm test"), says(ALL), user("Now add b"), edits("b.ts"))).toBe("verified");
  expect(await statusOf(job(), says(ALL), ended("completed"))).toBe("unverified");
});
