import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { gated, wrong } from "./calculator.js";

interface Span {
  name: string;
  spanId: string;
  events: unknown[];
}

async function collector(status = 200) {
  const bodies: string[] = [];
  const types: unknown[] = [];
  const server = createServer(async (request, response) => {
    bodies.push((await buffer(request)).toString());
    types.push(request.headers["content-type"]);
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    OTEL_EXPORTER_OTLP_TIMEOUT: "25000",
  };
  const spans = (): Span[] => bodies.flatMap((body) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
  return { env, bodies, types, spans };
}

it("exports the hook's decision with its checks beneath it, and assessments, without any prompt text", async () => {
  const { env, bodies, spans } = await collector();
  const gate = await gated();
  const trace = "1".repeat(32);
  Object.assign(gate.env, env, {
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    TRACEPARENT: `00-${trace}-${"2".repeat(16)}-01`,
  });
  await gate.prompt("Rework add() for Zanzibar");
  gate.write({ "add.js": wrong() });
  await gate.stop("Done, Zanzibar.");
  await gate.cli(["check", "Make Zanzibar better"]);

  const named = (name: string) => spans().find((span) => span.name === name);
  expect(named("check sum")).toMatchObject({
    traceId: trace,
    parentSpanId: named("decision verify")?.spanId,
  });
  expect(named("assessment check")).toBeDefined();
  expect(named("decision verify")?.events).toMatchObject([
    {
      name: "gen_ai.evaluation.result",
      attributes: [
        { key: "gen_ai.evaluation.name", value: { stringValue: "verify" } },
        { key: "gen_ai.evaluation.score.value" },
        { key: "gen_ai.evaluation.score.label", value: { stringValue: "retry" } },
      ],
    },
  ]);
  expect(bodies.join()).not.toContain("Zanzibar");
});

it("sends protobuf by default, text when asked, and survives a collector that refuses", async () => {
  const { env, bodies, types } = await collector(400);
  const gate = await gated();
  gate.write({ "add.js": wrong() });

  const result = await gate.cli(["verify", "--task", "Zanzibar"], {
    ...env,
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true",
  });

  expect(new Set(types)).toEqual(new Set(["application/x-protobuf"]));
  expect(bodies.join()).toContain("Zanzibar");
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("traces were not delivered") });
});
