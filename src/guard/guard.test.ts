import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, streamText, tool, wrapLanguageModel } from "ai";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as z from "zod";
import { inOrder, type Reply, startModelServer } from "../../test/support/model-server.js";
import { createRepo, writeFiles } from "../../test/support/project.js";
import { guard } from "./guard.js";
import { guardMiddleware, type MiddlewarePolicy } from "./middleware.js";
import type { GuardCheck } from "./types.js";

const unsure = (check: () => boolean | number) => ({ when: "unsure" as const, check });
const crash = () => Promise.reject(new Error("down"));

describe("guard", () => {
  it.each<[string, GuardCheck<number>[], string, number, number]>([
    ["a pass", [() => true], "accept", 1, 1],
    ["the weakest score", [() => 0.9, () => ({ score: 0.75 })], "accept", 0.75, 1],
    ["a failure", [() => true, () => false], "escalate", 0, 3],
    ["no checks", [], "escalate", 0, 1],
    ["a crashed check", [() => true, crash], "escalate", 0, 1],
    ["a score out of range", [() => 85], "escalate", 0, 1],
    ["doubt that a closer look settles", [crash, unsure(() => true)], "accept", 1, 1],
    ["a closer look that was not needed", [() => true, unsure(() => false)], "accept", 1, 1],
    ["a failure, which no closer look overrules", [() => false, unsure(() => true)], "escalate", 0, 3],
  ])("routes %s", async (_name, checks, action, confidence, attempts) => {
    let calls = 0;

    expect(await guard(async () => ++calls, checks)()).toMatchObject({
      action,
      confidence,
      attempts,
      value: attempts,
    });
  });

  it("hands the feedback to the next try, and stops when a try changes nothing", async () => {
    const fn = vi.fn(async (_prompt: string) => "same");
    const checks = [{ name: "length", check: () => ({ passed: false, feedback: "too short" }) }];

    const result = await guard(fn, checks, { maxRetries: 9, revise: (_args, feedback) => [feedback] })(
      "write",
    );

    expect(fn.mock.calls).toEqual([["write"], ["length: too short"]]);
    expect(result.reason).toContain("same result");
  });

  it("runs the extra checks on a low assessment only where the caller opts in", async () => {
    const doubtful = "I'm not sure this is right. I think it might work, but I'm guessing. Confidence: 20%.";
    const actionOn = async (text: string, assess: boolean) =>
      (await guard(() => text, [() => true, unsure(() => false)], { assess })()).action;

    expect([
      await actionOn(doubtful, true),
      await actionOn(doubtful, false),
      await actionOn("The total is 42.", true),
    ]).toEqual(["escalate", "accept", "accept"]);
  });

  it("holds a function that edits a repository to that repository's checks", async () => {
    const cwd = createRepo({ "a.js": "0\n" });
    let calls = 0;

    const result = await guard(
      () => writeFiles(cwd, { "a.js": `${++calls}\n` }),
      [{ type: "command", run: "grep -q 2 a.js" }],
      { cwd },
    )();

    expect(result).toMatchObject({ action: "accept", attempts: 2 });
  });
});

describe("the AI SDK middleware", () => {
  async function guarded(replies: Reply[], policy?: MiddlewarePolicy) {
    const server = await startModelServer(inOrder(...replies));
    onTestFinished(server.close);
    const middleware = guardMiddleware(
      [(text) => ({ passed: text.includes("42"), feedback: "give the number" })],
      policy,
    );
    const provider = createOpenAICompatible({ name: "scripted", baseURL: `${server.url}/v1` });
    return {
      requests: server.requests,
      call: { model: wrapLanguageModel({ model: provider("m"), middleware }), prompt: "Total?" },
    };
  }

  it("retries with feedback, and counts the tokens of every try", async () => {
    const { call, requests } = await guarded(["Lots", "42"]);

    const result = await generateText(call);

    expect([result.text, result.usage.inputTokens]).toEqual(["42", 200]);
    expect(result.providerMetadata?.credence).toMatchObject({ action: "accept", attempts: 2 });
    expect(requests[1]?.latest).toContain("give the number");
  });

  it("streams only the answer that passed", async () => {
    const result = streamText((await guarded(["Lots", "42"])).call);

    expect(await result.text).toBe("42");
    expect((await result.providerMetadata)?.credence).toMatchObject({ action: "accept" });
  });

  it("throws on an escalation, unless told to return it", async () => {
    await expect(generateText((await guarded(["Lots"])).call)).rejects.toMatchObject({ code: "escalated" });
    const returned = await generateText((await guarded(["Lots"], { onEscalate: "return" })).call);
    expect(returned.providerMetadata?.credence).toMatchObject({ action: "escalate", score: 0 });
  });

  it("lets a tool call through unjudged", async () => {
    const { call, requests } = await guarded([{ call: { name: "sum", input: {} } }]);

    const result = await generateText({ ...call, tools: { sum: tool({ inputSchema: z.object({}) }) } });

    expect([result.toolCalls.length, requests.length]).toEqual([1, 1]);
  });
});
