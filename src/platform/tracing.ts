/** A score, as the GenAI conventions' `gen_ai.evaluation.result` event carries it. */
export interface Evaluation {
  score: number | null;
  /** One of a few words, such as an action or a status. */
  label: string;
  /** Free text, which may quote the user or the agent. Sent only when content capture is on. */
  explanation?: string | null;
  /** The task that was judged. Sent only when content capture is on. */
  task?: string | null;
  /** Never free text. */
  attributes?: Record<string, string | number | boolean | null | undefined>;
}

export interface SpanSpec<T> {
  kind: "assessment" | "check" | "decision";
  /** What evaluates, such as `verify`, `assess` or a check's name. */
  name: string;
  /** The run or conversation, and who did the work. */
  run?: string | null;
  agent?: string | null;
  /** Called only when tracing is on. */
  result(value: T): Evaluation;
}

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
