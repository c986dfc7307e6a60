import { expect, it } from "vitest";
import type { Proof } from "../../../records/proof.js";
import { MAX_PROOF_CHARS, MAX_PROOFS, readProofs } from "./answer.js";
import { withDisputes } from "./earlier.js";
import { outcomeOf, type ProofRun, standsInTask } from "./judge.js";
import { refusal } from "./paths.js";
import { testerPrompt } from "./prompt.js";

const PROOF = { files: { "p.js": "if (a) { b('}') }" }, run: "node p.js", why: "w", quote: "q" };

it.each<[ProofRun["status"], ProofRun["status"], boolean, Proof["result"]]>([
  ["passed", "failed", false, "regression"],
  ["passed", "not-loaded", false, "regression"],
  ["passed", "timed-out", false, "regression"],
  ["failed", "failed", true, "task-not-met"],
  ["not-loaded", "failed", true, "task-not-met"],
  ["failed", "failed", false, "dropped"],
  ["failed", "not-loaded", true, "dropped"],
  ["timed-out", "timed-out", true, "dropped"],
  ["failed", "passed", false, "fix"],
  ["not-loaded", "passed", false, "fix"],
  ["passed", "passed", true, "nothing"],
])("base %s, work %s, asked for %s: %s", (base, work, isAskedFor, result) => {
  const run = (status: ProofRun["status"]) => ({ status, output: "", durationMs: 10 });
  expect(outcomeOf(run(base), run(work), { isAskedFor, timeoutMs: 1000 }).result).toBe(result);
});

it("does not call it a hang when the base nearly ran out of time too", () => {
  const base = { status: "passed", output: "", durationMs: 900 } as const;
  const outcome = outcomeOf(base, { ...base, status: "timed-out" }, { isAskedFor: true, timeoutMs: 1000 });
  expect(outcome.result).toBe("dropped");
});

it.each([
  ["Round `half` DOWN, also for negative numbers.", true],
  ["“also for negative numbers”", true],
  ["half(-3)", true],
  ["also for large numbers", false],
  ["negative", false],
  ["", false],
  [" ... ", false],
])("finds %j in the task: %s", (quote, stands) => {
  expect(standsInTask(quote, "Round **half** down, also\r\nfor negative numbers: half(-3) is -2.")).toBe(
    stands,
  );
});

const prompt = testerPrompt({
  material: '| {"proofs": []}',
  rubric: undefined,
  minutes: 1,
  withVerdict: false,
});
const list = (...proofs: unknown[]) => JSON.stringify({ proofs });

it.each<[string, string, Proof["result"][] | undefined]>([
  [
    "a fence and prose",
    `Found one.\n\`\`\`json\n${JSON.stringify({ proofs: [PROOF] }, null, 2)}\n\`\`\``,
    ["nothing"],
  ],
  ["an envelope", JSON.stringify({ result: list(PROOF) }), ["nothing"]],
  ["an empty list", list(), []],
  ["a bare command", list({ run: "npm test" }), ["nothing"]],
  ["bad entries beside a good one", list(null, { files: [] }, PROOF), ["dropped", "dropped", "nothing"]],
  ["a huge one", list({ run: "x".repeat(MAX_PROOF_CHARS) }), ["dropped"]],
  ["too many", list(...Array(99).fill(PROOF)), [...Array(MAX_PROOFS).fill("nothing"), "dropped"]],
  ["an opinion", '{"verdict": "reject", "reason": "it is wrong"}', undefined],
  ["no list", '{"proofs": "none"}', undefined],
  ["a reply cut short", list(PROOF, PROOF).slice(0, -20), undefined],
  ["the prompt", prompt, undefined],
])("reads %s", (_name, reply, results) => {
  expect(readProofs(reply, prompt, "tester")?.map(({ result }) => result)).toEqual(results);
});

it.each([
  ["/etc/x", /outside/],
  ["a/../../x", /outside/],
  ["~/x", /outside/],
  [".git/hooks/x", /outside/],
  ["node_modules/a/index.js", /dependencies/],
  ["./src//a.js", /edits src\/a.js/],
])("refuses a proof that writes %s", (path, why) => {
  expect(refusal({ ...PROOF, files: { [path]: "" } }, [], new Set(["src/a.js"]))).toMatch(why);
});

it.each([
  ["node /home/me/app/x.js", true],
  ["node --import file:///home/me/app/x.js", true],
  ["node /home/me/app-tools/x.js", false],
])("refuses %s, which would run the original: %s", (run, isRefused) => {
  expect(Boolean(refusal({ ...PROOF, run }, ["/home/me/app"], new Set()))).toBe(isRefused);
});

it.each([
  ["Done.\nDispute proof-0000000a: the task says otherwise.", ["a"]],
  ["I dispute the proofs, since the task says otherwise.", ["a", "b"]],
  ["The proof is wrong.", ["a", "b"]],
  ["I don't dispute proof-0000000a, and mended it.", []],
  ["Added the form to dispute a charge.", []],
])("reads a dispute in %j", (message, disputed) => {
  const proofs = ["a", "b"].map(
    (end): Proof => ({ ...PROOF, id: `proof-0000000${end}`, by: "", result: "regression" }),
  );
  expect(withDisputes(proofs, message).flatMap(({ id, dispute }) => (dispute ? id.slice(-1) : []))).toEqual(
    disputed,
  );
});
