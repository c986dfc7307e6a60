import { type Branch, Branches } from "./branches.js";
import { argumentsOf, describeCall, keptOutput, planOf, unwrapOutput } from "./calls.js";
import type {
  CallEvent,
  CallStatus,
  MessageEvent,
  Transcript,
  TranscriptEvent,
  TranscriptFormat,
} from "./events.js";
import { clip, count, string } from "./fields.js";
import { Recent } from "./recent.js";

/** Characters kept of one transcript. Each event also counts for the size of its object. */
export const TRANSCRIPT_BUDGET = 16_000_000;
const EVENT_COST = 300;
const KEPT_AT_START = 50;
const MAX_WARNINGS = 10;

/** The command never ran, or has not ended, so its status says nothing about the work. */
const NO_RESULT =
  /^(?:Exit code (?:124|130|137|143)\b|Command timed out|<tool_use_error>|This command requires approval|.{0,80}(?:doesn't want to proceed|requested permissions|[Pp]ermission to use|was blocked|rejected by user|[Nn]ot (?:registered|found in registry)|Tool "\w+" not found)|Command running in (?:the )?background|\[Request interrupted)/;
const TOOL_ERROR =
  /^(?:error\b|failed\b|<tool_use_error>|apply_patch verification failed|no replacement was)/i;

function sizeOf(event: MessageEvent | CallEvent): number {
  const text = "text" in event ? event.text : event.kind === "command" ? event.command : event.input;
  return EVENT_COST + text.length + ("output" in event ? event.output.length : 0);
}

/** What every reader writes to. It numbers the steps, pairs calls with results, and bounds the memory. */
export class Log {
  readonly transcript: Transcript;
  readonly branches: Branches = new Branches();
  /** These three are stamped on the events that follow. */
  at: number | undefined;
  record = "";
  subagent = false;
  private steps = 0;
  private size = 0;
  private omitted = 0;
  private warnings = 0;
  private readonly branchOf = new WeakMap<TranscriptEvent, Branch>();
  private lastCall: CallEvent | undefined;
  private readonly calls = new Recent<CallEvent>(500);
  private readonly seen = new Recent<true>();
  private readonly replies = new Recent<[number, number]>();

  constructor(
    format: TranscriptFormat,
    private readonly budget: number = TRANSCRIPT_BUDGET,
  ) {
    const nothing = { session: null, cwd: null, usage: null, error: null, diff: null };
    this.transcript = { format, events: [], warnings: [], plan: [], ...nothing };
  }

  get last(): TranscriptEvent | undefined {
    return this.transcript.events.at(-1);
  }

  /** True if these parts were given before, as when a host writes its history again. False without an id. */
  repeats(id: unknown, part = ""): boolean {
    if (typeof id !== "string" || id === "") return false;
    const key = [id, part].join(" ");
    if (this.seen.get(key)) return true;
    this.seen.set(key, true);
    return false;
  }

  time(stamp: unknown): void {
    const at = typeof stamp === "number" ? stamp : Date.parse(string(stamp));
    if (Number.isFinite(at)) this.at = at;
  }

  place(session: unknown, cwd?: unknown): void {
    this.transcript.session ??= string(session) || null;
    this.transcript.cwd ??= string(cwd) || null;
  }

  say(kind: MessageEvent["kind"], text: string): void {
    const trimmed = text.trim();
    if (trimmed === "") return;
    if (kind === "agent" && !this.subagent) this.transcript.error = null;
    if (kind === "user" && !this.subagent) this.branches.startTurn();
    this.add({ kind, text: kind === "notice" ? clip(trimmed, 600) : clip(trimmed, 60_000, 40_000) });
  }

  /** A piece of a streamed message. */
  sayMore(kind: MessageEvent["kind"], piece: string): void {
    const { last } = this;
    if (last?.kind !== kind || last.text.length > 100_000) {
      if (piece.trim()) this.add({ kind, text: clip(piece, 60_000, 40_000) });
      return;
    }
    last.text += piece;
    this.size += piece.length;
  }

  /** The run ended on this error, unless the agent speaks again. */
  fail(reason: string): void {
    this.say("notice", reason);
    if (!this.subagent) this.transcript.error = clip(reason.trim(), 300) || "the host reported an error";
  }

  callOf(id: unknown): CallEvent | undefined {
    return this.calls.get(string(id));
  }

  call(id: unknown, name: unknown, input: unknown): void {
    const args = argumentsOf(input);
    const tool = string(name);
    // Some agents think, and give their last word, through a tool.
    const words =
      /^(?:think|finish|attempt_completion)$/.test(tool) && (args.thought ?? args.message ?? args.result);
    if (typeof words === "string") {
      this.lastCall = undefined;
      this.say(tool === "think" ? "thought" : "agent", words);
      return;
    }
    if (/todo|plan|task_tracker/i.test(tool) && !this.subagent) {
      const plan = planOf(args);
      if (plan.length > 0) this.transcript.plan = plan;
    }
    this.lastCall = describeCall(tool, args);
    this.add(this.lastCall);
    if (string(id)) this.calls.set(string(id), this.lastCall);
  }

  /**
   * Without an id, the result is the last call's. `status` is the host's own word. An exit code in the
   * output counts where the host gave none, and `otherwise` where neither says.
   */
  result(id: unknown, raw: string, status: CallStatus = "unknown", otherwise: CallStatus = "unknown"): void {
    const call = string(id) ? this.calls.get(string(id)) : this.lastCall;
    if (!call) return;
    const { output, status: exit } = call.kind === "tool" ? { output: raw, status } : unwrapOutput(raw);
    let ended = [status, exit, otherwise].find((known) => known !== "unknown") ?? call.status;
    if (call.kind === "command" && exit === "unknown" && NO_RESULT.test(raw)) ended = "unknown";
    if (call.kind !== "command" && ended === "unknown") {
      ended = TOOL_ERROR.test(output) ? "failed" : "ok";
    }
    this.setOutput(call, output);
    call.status = ended;
  }

  setOutput(call: CallEvent, output: string): void {
    // A tool may be reading a run's log, which ends with the result.
    const kept = call.kind === "command" ? keptOutput(call.command, output) : clip(output, 240, 600);
    this.size += kept.length - call.output.length;
    call.output = kept;
  }

  /** Adds a reply's tokens. A later row with the same id replaces the earlier one's. */
  spend(id: unknown, input: number, output: unknown): void {
    const [inputBefore, outputBefore] = this.replies.get(string(id)) ?? [0, 0];
    if (string(id)) this.replies.set(string(id), [input, count(output)]);
    const { inputTokens, outputTokens } = this.transcript.usage ?? { inputTokens: 0, outputTokens: 0 };
    this.transcript.usage = {
      inputTokens: inputTokens + input - inputBefore,
      outputTokens: outputTokens + count(output) - outputBefore,
    };
  }

  warn(message: string): void {
    if (++this.warnings <= MAX_WARNINGS) this.transcript.warnings.push(message);
  }

  finish(): Transcript {
    const { warnings, events } = this.transcript;
    if (this.warnings > MAX_WARNINGS)
      warnings.push(`${this.warnings - MAX_WARNINGS} more records were skipped.`);
    if (this.omitted > 0) {
      warnings.push(
        `The transcript is very long: ${this.omitted} of its ${this.steps} steps, from the middle, were left out.`,
      );
    }
    const kept = this.branches.kept();
    for (const event of events) {
      if ("text" in event) event.text = event.text.trim();
      if (!kept.has(this.branchOf.get(event) as Branch)) event.abandoned = true;
    }
    return this.transcript;
  }

  private add(body: MessageEvent | CallEvent): void {
    const event = body as TranscriptEvent;
    event.step = ++this.steps;
    if (this.at !== undefined) event.at = this.at;
    if (this.subagent) event.subagent = true;
    if (this.record) event.record = this.record;
    this.branchOf.set(event, this.branches.current);
    const { events } = this.transcript;
    events.push(event);
    this.size += sizeOf(event);
    if (this.size <= this.budget || events.length < 2 * KEPT_AT_START) return;
    const dropped = events.splice(KEPT_AT_START, Math.ceil((events.length - KEPT_AT_START) / 3));
    this.omitted += dropped.length;
    for (const gone of dropped) this.size -= sizeOf(gone);
  }
}
