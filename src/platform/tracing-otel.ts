import { AsyncLocalStorage } from "node:async_hooks";
import {
  type Attributes,
  type Context,
  ROOT_CONTEXT,
  type Span,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { describeError, messageOf } from "./errors.js";
import { maskSecrets } from "./secrets.js";
import type { Evaluation, SpanSpec } from "./span.js";

const DEFAULT_TIMEOUT_MS = 2000;
/** After a failed delivery, work does not wait for the collector again for this long. */
const BACK_OFF_MS = 60_000;
const MAX_TEXT = 4000;

const running = new AsyncLocalStorage<Context>();
let provider: BasicTracerProvider | undefined;
let failedAt = Number.NEGATIVE_INFINITY;

function createProvider(env: NodeJS.ProcessEnv): BasicTracerProvider {
  const protocol = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? env.OTEL_EXPORTER_OTLP_PROTOCOL;
  const timeoutIsSet = env.OTEL_EXPORTER_OTLP_TRACES_TIMEOUT || env.OTEL_EXPORTER_OTLP_TIMEOUT;
  const Exporter = protocol === "http/json" ? JsonExporter : ProtobufExporter;
  const exporter = new Exporter(timeoutIsSet ? {} : { timeoutMillis: DEFAULT_TIMEOUT_MS });
  return new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": "credence" }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
}

/** The caller's span: the one active in an instrumented program, or the one that `TRACEPARENT` names. */
function outerContext(): Context {
  const active = trace.getActiveSpan();
  if (active) return trace.setSpan(ROOT_CONTEXT, active);
  const [, traceId, spanId, flags] =
    process.env.TRACEPARENT?.match(/^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/) ?? [];
  if (!traceId || !spanId || !flags) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId,
    spanId,
    traceFlags: Number.parseInt(flags, 16),
    isRemote: true,
  });
}

function defined(attributes: NonNullable<Evaluation["attributes"]>): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value != null)) as Attributes;
}

function content(text: string | null | undefined): string | undefined {
  const asked = /^(true|span_only|event_only|span_and_event)$/i.test(
    process.env.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT ?? "",
  );
  return asked && text ? maskSecrets(text).slice(0, MAX_TEXT) : undefined;
}

function record(span: Span, name: string, evaluation: Evaluation): void {
  const result = defined({
    "gen_ai.evaluation.name": name,
    "gen_ai.evaluation.score.value": evaluation.score,
    "gen_ai.evaluation.score.label": evaluation.label,
    "gen_ai.evaluation.explanation": content(evaluation.explanation),
  });
  span.addEvent("gen_ai.evaluation.result", result);
  // Many back ends can search only a span's own attributes.
  span.setAttributes({
    ...result,
    ...defined({ ...evaluation.attributes, "credence.task": content(evaluation.task) }),
  });
}

async function deliver(): Promise<void> {
  if (Date.now() - failedAt < BACK_OFF_MS) return;
  try {
    await provider?.forceFlush();
  } catch (error) {
    failedAt = Date.now();
    const cause = messageOf(Array.isArray(error) ? error[0] : error);
    process.stderr.write(
      `credence: traces were not delivered (${cause}). Check OTEL_EXPORTER_OTLP_ENDPOINT.\n`,
    );
  }
}

export async function inSpan<T>(spec: SpanSpec<T>, work: () => Promise<T> | T): Promise<T> {
  provider ??= createProvider(process.env);
  const enclosing = running.getStore();
  const parent = enclosing ?? outerContext();
  const attributes = defined({
    "credence.kind": spec.kind,
    "gen_ai.conversation.id": spec.run,
    "gen_ai.agent.name": spec.agent,
  });
  const span = provider.getTracer("credence").startSpan(`${spec.kind} ${spec.name}`, { attributes }, parent);
  try {
    const value = await running.run(trace.setSpan(parent, span), work);
    record(span, spec.name, spec.result(value));
    return value;
  } catch (error) {
    const failure = { "gen_ai.evaluation.name": spec.name, "error.type": describeError(error).code };
    span
      .addEvent("gen_ai.evaluation.result", failure)
      .setAttributes(failure)
      .setStatus({ code: SpanStatusCode.ERROR });
    throw error;
  } finally {
    span.end();
    if (!enclosing) await deliver();
  }
}
