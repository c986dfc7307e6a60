import { expect, it, vi } from "vitest";
import { type Script, startModelServer } from "../../../test/support/model-server.js";
import { createLanguageModel } from "./llm.js";

const REQUEST = { prompt: "Say yes.", maxOutputTokens: 200 };

async function served(context, script: Script, name = "scripted", provider = "openai-compatible") {
  vi.stubEnv("ANTHROPIC_API_KEY", "dummy-key");
  const server = await startModelServer(script);
  context.onTestFinished(server.close);
  return { ...server, model: createLanguageModel({ provider, name, baseUrl: `${server.url}/v1` }) };
}

it.for(["anthropic", "openai-compatible"])(
  "gives a thinking %s model room, and counts both tries",
  async (provider, context) => {
    const { model, requests } = await served(
      context,
      () => ({ text: "Yes.", thinking: 900 }),
      "scripted",
      provider,
    );

    expect(await model.complete(REQUEST)).toMatchObject({
      text: "Yes.",
      usage: { inputTokens: 200, outputTokens: 1110 },
    });
    expect(await model.complete(REQUEST)).toMatchObject({ text: "Yes." });
    expect(requests).toHaveLength(3);
  },
);

it("lets it think only as far as the caller can afford", async (context) => {
  const { model } = await served(context, () => ({ text: "Yes.", thinking: 900 }));

  const { usage, cutShort } = await model.complete({ ...REQUEST, spareTokens: 500 });

  expect(cutShort).toBe(true);
  expect(usage.inputTokens + usage.outputTokens).toBe(100 + 200 + 500);
});

it("learns that a model refuses max_tokens", async (context) => {
  const { model, refused, requests } = await served(context, () => "Yes.", "gpt-5");

  for (const _ of [1, 2]) expect(await model.complete(REQUEST)).toMatchObject({ text: "Yes." });

  expect(refused).toHaveLength(1);
  expect(requests[0]?.body.max_completion_tokens).toBe(200);
});

it.for([
  ["waits as long as a 429 asks", "0.2", "Slow down", "done", 2],
  ["gives up on a wait beyond its time limit", "3600", "Slow down", "provider-error", 1],
  ["does not wait for a used-up quota", "0", "You exceeded your current quota", "quota", 1],
])("%s", async ([, seconds, message, status, count], context) => {
  const times = [];
  const refusal = { status: 429, message, headers: { "retry-after": seconds } };
  const { model } = await served(context, () => (times.push(Date.now()) === 1 ? refusal : "Yes."));

  expect(await model.complete(REQUEST)).toMatchObject({ status });
  expect(times).toHaveLength(count);
  if (count === 2) expect(times[1] - times[0]).toBeGreaterThanOrEqual(190);
});

it("says what to check when a model is retired", async (context) => {
  const { model } = await served(context, () => "Yes.", "claude-sonnet-4-5", "anthropic");

  expect((await model.complete(REQUEST)).error).toMatch(/not found.*retired/);
});
