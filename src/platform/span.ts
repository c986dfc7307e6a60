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
