import type { SpanSpec } from "./span.js";

/** True when the standard variables ask for traces to be exported. */
function tracingIsOn(env: NodeJS.ProcessEnv = process.env): boolean {
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === "true") return false;
  const exporters = env.OTEL_TRACES_EXPORTER?.trim();
  if (exporters) return exporters.split(",").some((name) => name.trim() === "otlp");
  return Boolean(env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || env.OTEL_EXPORTER_OTLP_ENDPOINT);
}

/**
 * Runs `work` in a span, beneath any `traced` call that is running. Unless `OTEL_*` asks for traces it
 * loads nothing. The outermost call delivers its spans before it resolves, so callers need not flush.
 * A collector that is down never fails the work.
 */
export async function traced<T>(spec: SpanSpec<T>, work: () => Promise<T> | T): Promise<T> {
  if (!tracingIsOn()) return work();
  const { inSpan } = await import("./tracing-otel.js");
  return inSpan(spec, work);
}
