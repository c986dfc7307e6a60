import { addSpend, estimateTokens, limitReached, NO_SPEND, type Spend } from "../../platform/budget.js";
import { extractJson } from "../../platform/models/json-reply.js";
import { DEFAULT_LIMITS, type ResearchContext, type TokenLimits } from "../context.js";

export interface Request<T> {
  system: string;
  prompt: string;
  maxOutputTokens: number;
  schema: Parameters<typeof extractJson<T>>[1];
}

const ATTEMPTS = 2;
/** After this many calls in a row came to nothing, the rest of the instruction goes without the model. */
const PATIENCE = 4;
const FRAMING_TOKENS = 20;
const RETRY = "\n\nYour last reply could not be read. Reply with the JSON object alone.";

/** The budget of one instruction. Every model call and every reading of passages goes through it first. */
export class Meter {
  readonly warnings = new Set<string>();
  /** Set once the budget has refused something. */
  exhausted = false;
  private readonly limits: TokenLimits;
  private spent: Spend = NO_SPEND;
  private failures = 0;

  constructor(
    private readonly context: ResearchContext,
    total?: number,
  ) {
    const limits = context.limits ?? DEFAULT_LIMITS;
    this.limits = { ...limits, total: total ?? limits.total };
  }

  get tokens(): number {
    return this.spent.tokens;
  }

  get hasModel(): boolean {
    return this.context.model !== undefined && this.failures < PATIENCE;
  }

  /** The most that the next operation may cost. */
  get room(): number {
    return Math.max(0, Math.min(this.limits.perOperation, this.limits.total - this.spent.tokens));
  }

  private allows(tokens: number): boolean {
    const allowed =
      tokens <= this.limits.perOperation &&
      !limitReached({ tokens: this.limits.total }, this.spent, { tokens });
    this.exhausted ||= !allowed;
    return allowed;
  }

  /** The first of `items` that fit in one operation beside `overhead`. If the total cuts them short, the budget has run out. */
  fit<T>(items: readonly T[], textOf: (item: T) => string, overhead = 0): T[] {
    let size = overhead;
    const kept: T[] = [];
    for (const item of items) {
      size += estimateTokens(textOf(item));
      if (size > this.room) break;
      kept.push(item);
    }
    if (kept.length < items.length && (kept.length === 0 || this.room < this.limits.perOperation))
      this.exhausted = true;
    return kept;
  }

  /** The passages that the budget allows to be read by rule. Where there is a language model, only its tokens count. */
  read<T extends { text: string }>(passages: readonly T[]): T[] {
    if (this.context.model) return [...passages];
    const kept = this.fit(passages, ({ text }) => text);
    this.spent = addSpend(this.spent, {
      tokens: kept.reduce((sum, { text }) => sum + estimateTokens(text), 0),
    });
    return kept;
  }

  /** What a request costs at most, a retry's extra line included. */
  static costOf({ system, prompt, maxOutputTokens }: Omit<Request<unknown>, "schema">): number {
    return estimateTokens(system + prompt + RETRY) + FRAMING_TOKENS + maxOutputTokens;
  }

  /** The model's answer, or undefined if there is no model, no budget or no readable reply. Nothing is made up. */
  async ask<T>({ schema, ...request }: Request<T>): Promise<T | undefined> {
    const { model, signal } = this.context;
    const cost = Meter.costOf(request);
    const input = cost - request.maxOutputTokens;
    for (let attempt = 0; model && attempt < ATTEMPTS && this.hasModel && this.allows(cost); attempt++) {
      signal?.throwIfAborted();
      const reply = await model.complete({
        ...request,
        prompt: request.prompt + (attempt > 0 ? RETRY : ""),
        spareTokens: this.limits.total - this.spent.tokens - cost,
        signal,
      });
      signal?.throwIfAborted();
      if (reply.status !== "done") {
        // A request that timed out may have been billed in full.
        if (reply.status === "timed-out") this.spent = addSpend(this.spent, { tokens: cost, estimated: 1 });
        this.failures += reply.status === "provider-error" ? PATIENCE / 2 : PATIENCE;
        this.warnings.add(`The model failed (${reply.error.slice(0, 200)}), so rules took its place.`);
        continue;
      }
      const reported = reply.usage ? reply.usage.inputTokens + reply.usage.outputTokens : 0;
      const guess = input + Math.min(request.maxOutputTokens, estimateTokens(reply.text));
      this.spent = addSpend(
        this.spent,
        reported > 0 ? { tokens: reported } : { tokens: guess, estimated: 1 },
      );
      this.noticeTruncation(input, reply.usage?.inputTokens ?? 0);
      const answer = extractJson(reply.text, schema);
      this.failures = answer === undefined ? this.failures + 1 : 0;
      if (answer !== undefined) return answer;
      if (attempt === ATTEMPTS - 1)
        this.warnings.add("Some of the model's replies could not be read, so rules took its place.");
    }
    return undefined;
  }

  /** Some servers cut a long prompt and answer as if all were well. Only their count of it gives that away. */
  private noticeTruncation(estimated: number, counted: number): void {
    if (counted < 1000 || counted > estimated * 0.45) return;
    this.limits.perOperation = Math.min(this.limits.perOperation, counted * 2);
    this.warnings.add(
      `The model's server read only ${counted} tokens of a longer prompt. Raise its context size.`,
    );
  }
}
