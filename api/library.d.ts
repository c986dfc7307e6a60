export declare type Action = "accept" | "retry" | "escalate";

export declare const add: Operator<number, number>;

/** As `credence kb add`. */
export declare function addDocuments(paths: readonly string[], options?: KbOptions): Promise<AddResult>;

/** Counts are of documents. */
export declare interface AddResult {
    kb: string;
    added: number;
    updated: number;
    unchanged: number;
    moved: number;
    removed: number;
    /** Files, lines and pages that could not be read, each with its mend. */
    skipped: Skipped[];
    /** Claims on maps whose sources changed. */
    rescored: number;
}

/** JavaScript's `&&` on the values, at the lower score. */
export declare function and<A, B>(a: A, b: B): Confident<ValueOf<A> | ValueOf<B>>;

/**
 * Chains a step onto a value. A plain result keeps the input's score, and a confident one is flattened
 * to the lower of the two: a later step cannot be surer than what it was built on.
 */
export declare function andThen<X, R>(x: X, step: (value: ValueOf<X>, confidence: number) => R): Confident<ValueOf<R>>;

/** As `credence assess`. */
export declare function assess(input: AssessInput, options?: CallOptions): Promise<Assessment>;

/** Give a transcript's `file`, or prose as `text`. `diff` is the text of a unified diff. */
export declare type AssessInput = ({
    file: string;
} | {
    text: string;
}) & {
    diff?: string;
    task?: string;
};

/** The JSON of `credence assess`. */
export declare interface Assessment {
    /** Its id in the journal, when it was recorded. */
    id: string;
    format: TranscriptFormat;
    score: number;
    level: AssessmentLevel;
    action: AssessmentAction;
    /** False unless a check of Credence's own passed on this work: a transcript cannot prove it. */
    verified: boolean;
    dimensions: Record<DimensionName, Dimension>;
    signals: Signal[];
    claims: CheckedClaim[];
    /** Where to stop and have a person look. Null when the action is `proceed`. */
    checkpoint: string | null;
    /** First attempts at similar tasks in the journal. `rate` is null when there are too few. */
    history: {
        similar: number;
        rate: number | null;
    };
    warnings: string[];
}

export declare type AssessmentAction = "proceed" | "note" | "clarify" | "halt";

export declare interface AssessmentBand {
    level: AssessmentLevel;
    action: AssessmentAction;
}

export declare function assessmentBand(score: number, thresholds?: Thresholds): AssessmentBand;

export declare type AssessmentLevel = "high" | "moderate" | "low" | "very-low";

/** What is known about an attempt besides its score. */
export declare interface Attempt {
    /** Retries already spent. Default 0. */
    retries?: number;
    /** A check failed. Such work scores 0 and is never accepted, however low the thresholds. */
    failed?: boolean;
    /** Why another try cannot help, if it cannot. */
    futile?: string;
}

/** The mean value, at the mean score. */
export declare function average(xs: readonly MaybeConfident<number>[]): Confident<number>;

export declare function averageConfidence(xs: readonly unknown[]): number;

export declare type Band = "high" | "medium" | "low";

/** The band of a confident value, or of a bare score. */
export declare function band(x: unknown, bounds?: Partial<Bounds>): Band;

/** The highest score; the first wins a tie. A missing value never outranks a real one. */
export declare function best<Xs extends readonly unknown[]>(...xs: Xs): Confident<ValueOf<Xs[number]>>;

/** The floors of `uncertain`'s bands. */
export declare interface Bounds {
    high: number;
    medium: number;
}

export declare interface CallOptions {
    /** Any folder of the project. Default: the current folder. */
    cwd?: string;
    signal?: AbortSignal;
    onProgress?: (line: string) => void;
}

/** Pairs a value with its score. Throws a RangeError on NaN or a score outside 0 to 1. */
export declare function cf<T>(value: T, confidence: number, provenance?: string | Provenance | readonly (string | Provenance)[]): Confident<T>;

/** The last value, at the score of the weakest link. */
export declare function chain<Xs extends readonly unknown[]>(...xs: Xs): Confident<ValueOf<Last<Xs>>>;

/** A claim beside what the transcript's own tool calls show. */
declare interface CheckedClaim extends StatedClaim {
    status: ClaimStatus;
    step: number;
    reason: string;
    /** The step of the call that decided the status. */
    evidence: number | null;
}

/** As `credence check --plan`. Give the plan's text, or its steps. */
export declare function checkPlan(plan: string | readonly string[], { cwd, signal }?: CallOptions): Promise<PlanCheck>;

export declare interface CheckResult {
    name: string;
    type: string;
    status: CheckStatus;
    /** Null unless the check passed or failed. */
    score: number | null;
    detail: string;
    durationMs?: number;
}

declare type CheckStatus = "passed" | "failed" | "inconclusive" | "skipped";

/** As `credence check`. */
export declare function checkTask(task: string, { cwd, signal }?: CallOptions): Promise<TaskCheck>;

declare interface Citation {
    doc: string;
    /** Word for word from the document. */
    quote: string;
    /** `unsupported` is a passage on the subject that settles nothing. */
    stance: Exclude<Stance, "disputed">;
    /** The quote with the text around it. */
    passage: string;
    title: string;
    source: string;
    /** The entry for a reference list. */
    reference: string;
    page: number | null;
    /** The source's strength, 0 to 100. */
    strength: number;
    retracted: boolean;
}

export declare type ClaimBand = "well-supported" | "solid" | "reach" | "flagged";

/** The band of a research claim, whose score runs from 0 to 100. */
export declare function claimBand(score: number): ClaimBand;

export declare interface ClaimScore {
    /** 0 to 100, as is each part. */
    score: number;
    band: ClaimBand;
    stance: Stance;
    parts: {
        strength: number;
        consensus: number;
        specificity: number;
    };
    /** 0 to 1: how far the knowledge base speaks to this at all. */
    coverage: number;
    citations: Citation[];
    /** Why the score is what it is, in a sentence or two. */
    reason: string;
    level: Level;
}

declare type ClaimStatus = "verified" | "stale" | "contradicted" | "unverified";

/** Forces a number into 0 to 1. NaN gives 0. Prefer `cf`, which refuses such a score. */
export declare function clamp01(value: number): number;

/** The first real value that reaches the threshold, and failing that the last real one: the fallback. */
export declare function coalesce<X>(xs: readonly X[], threshold?: number): Confident<ValueOf<X>>;

declare interface Concern {
    /** A kebab-case word, such as `open-choice`. */
    kind: string;
    text: string;
    /** Confidence on this point alone: lower is worse. */
    score: number;
    question: string;
}

export declare function conf(x: unknown): number;

/** A value with a score from 0 to 1. The score routes attention; it is not a probability. */
export declare interface Confident<T> {
    readonly value: T;
    readonly confidence: number;
    readonly provenance: readonly Provenance[];
}

export declare interface Consensus<T> {
    status: "unanimous" | "majority" | "split";
    /** Undefined when the vote is split. */
    winner: T | undefined;
    /** The largest group's share of the votes. */
    agreement: number;
    averageConfidence: number;
    reached: boolean;
}

/** Whether voters agree, and surely enough. A tie is split, and a split is never reached. */
export declare function consensus<X>(xs: readonly X[], options?: ConsensusOptions<ValueOf<X>>): Confident<Consensus<ValueOf<X>>>;

export declare interface ConsensusOptions<T> {
    /** The mean score that the voters need. Default 0.7. */
    confidenceThreshold?: number;
    /** The share of votes that the winner needs, besides more than half. Default 0.5. */
    agreementThreshold?: number;
    keyFn?: (value: T) => unknown;
}

/**
 * A failure that the user can mend. The message names the cause and the mend; `code` is a stable
 * kebab-case word for programs. Doors print it without a stack trace.
 */
export declare class CredenceError extends Error {
    readonly code: string;
    readonly name = "CredenceError";
    constructor(code: string, message: string, options?: ErrorOptions);
}

/** Routes a score. Null means that nothing settled the matter, which only a person can mend. */
export declare function decide(score: number | null, policy?: Partial<Policy>, attempt?: Attempt): Decision;

export declare interface Decision {
    action: Action;
    /** True when the work is accepted below `accept`. */
    noted: boolean;
    reason: string;
}

export declare const DEFAULT_BOUNDS: Readonly<Bounds>;

export declare const DEFAULT_COALESCE_THRESHOLD = 0.5;

export declare const DEFAULT_POLICY: Readonly<Policy>;

export declare const DEFAULT_THRESHOLDS: Readonly<Thresholds>;

declare interface Dimension {
    score: number;
    signals: Signal[];
    /** What else moved the score: claims, the size of the work, similar tasks. */
    notes: string[];
    /** Empty when there is nothing to do. */
    recommendation: string;
}

declare type DimensionName = "requirements" | "approach" | "knowledge" | "success";

export declare const div: Operator<number, number>;

declare interface Ending {
    usage?: unknown;
    providerMetadata?: object;
}

export declare const eq: Operator<unknown, boolean>;

export declare interface Finding {
    /** A kebab-case word, such as `test-skipped`. */
    kind: string;
    severity: Severity;
    /** Relative to the repository's root. */
    file: string | null;
    line: number | null;
    message: string;
    /** The name of the check that found it. */
    check?: string;
    /** Who cleared this doubt or overruled this fault. It then no longer counts. */
    clearedBy?: string;
}

/** Wraps a bare value at 1, and null or undefined at 0. A hand-built pair is validated as by `cf`. */
export declare function from<X>(x: X): Confident<ValueOf<X>>;

declare interface Gap {
    question: string;
    kind: "retrievable" | "kb-limitation";
    reason: string;
    suggestions: string[];
}

/** Runs `step` only if the score reaches the threshold. Otherwise gives undefined at 0, and says why. */
export declare function gate<X, R>(x: X, threshold: number, step: (value: ValueOf<X>) => R): Confident<ValueOf<R> | undefined>;

declare type GenerateCall<P, R> = {
    params: P;
    model: {
        doGenerate(params: P): PromiseLike<R>;
    };
};

declare type Generated = Ending & {
    content: Part[];
};

/** As `credence map show --json`. */
export declare function getMap(map: string, options?: CallOptions): Promise<MindMap>;

export declare const gt: Operator<number, boolean>;

export declare const gte: Operator<number, boolean>;

/**
 * Wraps an async function so that its result is checked, tried again while another try can help, and
 * returned with a score and an action. A retry calls `fn` again: set `maxRetries: 0` where that is not safe.
 * What `fn` throws is passed on.
 */
export declare function guard<Args extends unknown[], T>(fn: (...args: Args) => Promise<T> | T, checks: readonly GuardCheck<T>[], policy?: GuardPolicy<Args, T>): (...args: Args) => Promise<Guarded<T>>;

/** True passes, false fails, and a number from 0 to 1 is a score. Anything else, or a throw, is inconclusive. */
export declare type GuardAnswer = boolean | number | null | undefined | {
    passed?: boolean;
    score?: number;
    feedback?: string;
};

export declare type GuardCheck<T> = GuardFunction<T> | {
    name?: string;
    when?: "always" | "unsure";
    check: GuardFunction<T>;
} | RepositoryCheck;

/** The last value, with its score. `confidence` is 0 when no check settled it. */
export declare interface Guarded<T> extends Confident<T> {
    readonly action: Exclude<Action, "retry">;
    readonly reason: string;
    readonly feedback: string;
    readonly attempts: number;
    readonly checks: readonly CheckResult[];
}

declare type GuardFunction<T> = (value: T) => GuardAnswer | Promise<GuardAnswer>;

export declare interface GuardMiddleware {
    readonly specificationVersion: "v3";
    wrapGenerate<P extends Params, R extends Generated>(call: GenerateCall<P, R>): Promise<R>;
    wrapStream<P extends Params, R extends Streamed>(call: StreamCall<P, R>): Promise<R>;
}

/**
 * `guard` as middleware for the Vercel AI SDK's `wrapLanguageModel`. The checks get the answer's text, and
 * the model gets their feedback. A stream is held back until its text has been judged.
 */
export declare function guardMiddleware(checks: readonly GuardCheck<string>[], policy?: MiddlewarePolicy): GuardMiddleware;

export declare interface GuardPolicy<Args extends unknown[] = unknown[], T = unknown> extends Partial<Policy> {
    /** Opts in to guardrails: a low assessment of the value, or of the text that this picks from it, runs the `unsure` checks. */
    assess?: boolean | ((value: T) => string);
    thresholds?: Partial<Thresholds>;
    /** The arguments for the next try. Default: the same again. */
    revise?(args: Args, feedback: string, value: T): Args;
    /** For repository checks. Default: the current folder. */
    cwd?: string;
    signal?: AbortSignal;
}

declare type Handler<X, R> = (value: ValueOf<X>, confidence: number) => R;

/** The JSON of `credence handoff`. */
export declare interface Handoff {
    task: string | null;
    /** Of the checks. Null when they settled nothing, never ran, or ran on other files than today's. */
    score: number | null;
    action: Action | null;
    summary: string;
    /** The journal id of the decision that this rests on. */
    decision: string | null;
    /** The files have changed since that decision. */
    stale: boolean;
    /** What the agent's own words and behaviour suggest. It proves nothing. */
    assessment: {
        score: number;
        level: string;
    } | null;
    /** What Credence's own checks showed about the files as they stand. */
    verified: string[];
    /** What was only said or supposed. */
    assumed: string[];
    open: string[];
    files: string[];
}

/** As `credence handoff --json`. */
export declare function handoff(options?: HandoffOptions): Promise<Handoff>;

export declare interface HandoffOptions extends CallOptions {
    /** A run or conversation. Default: the latest work in the repository. */
    run?: string;
    task?: string;
    transcript?: string;
}

/** True for a value paired with a valid score. */
export declare function isConfident(x: unknown): x is Confident<unknown>;

export declare interface KbOptions extends CallOptions {
    /** The knowledge base's name. */
    kb?: string;
}

declare type Last<Xs extends readonly unknown[]> = Xs extends readonly [...unknown[], infer X] ? X : Xs[number];

/** 1: words alone. 2: local embedding and entailment models. 3: a language model plans and writes too. */
declare type Level = 1 | 2 | 3;

/** Makes a plain function take confident arguments. Its result carries the lowest of their scores. */
export declare function lift<Args extends readonly unknown[], R>(fn: (...args: Args) => R): (...args: {
    [K in keyof Args]: MaybeConfident<Args[K]>;
}) => Confident<R>;

declare interface LoopRecord {
    loop: number;
    queries: string[];
    newClaims: number;
    /** As the RePlanner saw them after this loop. */
    gaps: Gap[];
}

export declare const lt: Operator<number, boolean>;

export declare const lte: Operator<number, boolean>;

/**
 * The value with most votes, at its share of the votes times its voters' mean score. A missing value
 * counts as a voter and cannot win. With no real votes it is undefined at 0.
 */
export declare function majorityVote<X>(xs: readonly X[], keyFn?: (value: ValueOf<X>) => unknown): Confident<ValueOf<X> | undefined>;

declare interface MapNode {
    id: string;
    /** Null for the root alone. */
    parent: string | null;
    /** Only a claim is scored. A topic is a heading or a note. */
    kind: "root" | "question" | "topic" | "claim" | "gap";
    text: string;
    /** Null unless this is a claim. */
    claim: ClaimScore | null;
    /** Null unless this is a gap. */
    gap: Gap | null;
    /** A flagged claim that the user has not yet reviewed. */
    unreviewed: boolean;
    /** The user wrote or reworded it, so research leaves its words alone. */
    edited: boolean;
    /** The sibling claim that this one opposes. */
    counterTo: string | null;
}

declare interface MapSummary {
    name: string;
    kb: string;
    claims: number;
    unreviewed: number;
    updatedAt: number;
}

/** Combinators also take a bare value, which counts as certain, unless it is missing. */
export declare type MaybeConfident<T> = Confident<T> | {
    readonly value: T;
    readonly confidence: number;
} | T;

export declare interface MiddlewarePolicy extends Omit<GuardPolicy<never, string>, "revise" | "signal"> {
    /** What becomes of an answer that was not accepted. Default `throw`, with the code `escalated`. */
    onEscalate?: "throw" | "return";
}

export declare interface MindMap extends MapSummary {
    /** Each parent before its children, and siblings in order. The first is the root. */
    nodes: MapNode[];
    /** The latest instruction's result. Its claims are among the nodes. */
    last: Omit<ResearchResult, "claims"> | null;
    /** What an undo would take back. */
    undo: string | null;
}

/** All the values, at the lowest score. */
export declare function minimum<X>(xs: readonly X[]): Confident<ValueOf<X>[]>;

export declare const mul: Operator<number, number>;

export declare const neq: Operator<unknown, boolean>;

declare type Operator<In, Out> = (a: MaybeConfident<In>, b: MaybeConfident<In>) => Confident<Out>;

/** JavaScript's `||` on the values. The operand that is returned keeps its own score. */
export declare function or<A, B>(a: A, b: B): Confident<ValueOf<A> | ValueOf<B>>;

declare interface Params {
    prompt: unknown[];
    abortSignal?: AbortSignal;
}

/**
 * The last `confidence: …` marker in a text, from 0 to 1: "0.9", "15%", "2/10", in bold or in JSON.
 * A bare number above 1 is read out of 10 or 100, whichever it fits first.
 */
export declare function parseConfidenceMarker(text: string): number | undefined;

declare interface Part {
    type: string;
}

/** The JSON of `credence check --plan`. A plan is as strong as its weakest open step. */
export declare interface PlanCheck extends TaskCheck {
    steps: PlanStep[];
    /** The numbers of the steps that have a checkpoint before them. */
    checkpoints: number[];
}

declare interface PlanStep extends Omit<TaskCheck, "warnings"> {
    /** From 1. */
    step: number;
    text: string;
    /** The plan marks it as done. It then gets no checkpoint, and does not count towards the plan's score. */
    done: boolean;
    /** What to settle before this step. Null when it can go ahead. */
    checkpoint: string | null;
}

export declare interface Policy {
    accept: number;
    retryBelow: number;
    escalateBelow: number;
    maxRetries: number;
}

/** All the values, at the product of their scores: for independent things that must all hold. */
export declare function product<X>(xs: readonly X[]): Confident<ValueOf<X>[]>;

/** Looks up a dotted path. On a miss the value is undefined, and each unresolved hop multiplies the score by the penalty. */
export declare function prop(x: unknown, path: string | readonly (string | number)[], { missingPenalty }?: {
    missingPenalty?: number;
}): Confident<unknown>;

/** One reason behind a score: a check, a quote or a passage. */
export declare interface Provenance {
    readonly source: string;
    readonly detail?: string;
}

/** One of the checks that credence.yaml takes, such as `{ type: "command", run: "npm test" }`. It judges the repository. */
export declare interface RepositoryCheck {
    type: "command" | "schema" | "diff" | "strength" | "checklist" | "agent";
    when?: "always" | "unsure";
    [key: string]: unknown;
}

/** As `credence research`. */
export declare function research(instruction: string, options?: KbOptions & {
    map?: string;
    maxTokens?: number;
}): Promise<ResearchResult>;

export declare interface ResearchResult {
    /** The map's name. */
    map: string;
    instruction: string;
    summary: string;
    /** 0 to 100. */
    completion: number;
    refinements: number;
    stoppedBy: StoppedBy;
    claims: ScoredClaim[];
    /** Those still open at the end. */
    gaps: Gap[];
    followUps: string[];
    /** At level 3 the model's tokens, and otherwise an estimate of the text that was read. */
    tokens: number;
    level: Level;
    loops: LoopRecord[];
    warnings: string[];
}

/** A partial policy keeps the other values of `base`. Throws a RangeError if the given ones are out of order. */
export declare function resolvePolicy(given?: Partial<Policy>, base?: Policy): Policy;

/** Throws a RangeError unless the thresholds, with defaults for the missing ones, are in order. */
export declare function resolveThresholds(given?: Partial<Thresholds>): Thresholds;

/** Scores are rounded before they are banded, so that the number shown and its band agree. */
export declare function roundScore(score: number): number;

/** As `credence claim`. */
export declare function scoreClaim(text: string, options?: KbOptions): Promise<ClaimScore>;

declare interface ScoredClaim extends ClaimScore {
    id: string;
    text: string;
}

/** As `credence kb search`. */
export declare function searchDocuments(query: string, options?: KbOptions & {
    limit?: number;
}): Promise<SearchResult>;

declare interface SearchHit {
    doc: string;
    score: number;
    quote: string;
    title: string;
    source: string;
    page: number | null;
}

export declare interface SearchResult {
    hits: SearchHit[];
    level: Level;
}

/** `fault`: the work is wrong. `doubt`: cannot be sure, so the next tier looks. `info`: for the record. */
declare type Severity = "fault" | "doubt" | "info";

declare interface Signal {
    kind: SignalKind;
    /** Word for word from the event at `step`. */
    quote: string;
    step: number;
    dimension: DimensionName;
    /** Later work settled the doubt, so it weighs little. */
    resolved: boolean;
    /** What the quote alone does not show, such as how often a command failed. */
    detail?: string;
    /** Of a `self-report`: the stated confidence, from 0 to 1. */
    value?: number;
}

declare type SignalKind = "hedging" | "qualifier" | "uncertainty" | "assumption" | "repeated-attempt" | "self-correction" | "scope-reduction" | "vague-output" | "knowledge-gap" | "contradiction" | "self-report";

declare interface Skipped {
    path: string;
    reason: string;
}

/** Plain data, so that it can be journalled and replayed. */
declare interface Spend {
    tokens: number;
    ms: number;
    attempts: number;
    /** Calls whose usage nobody reported. Their tokens are in `tokens` as an estimate, never as zero. */
    estimated: number;
}

declare type Stance = "supported" | "contradicted" | "disputed" | "unsupported";

/** Something checkable that the agent says is so. */
declare interface StatedClaim {
    /** `build` also covers type checks; `lint` covers formatters. */
    kind: "tests" | "build" | "lint" | "file";
    /** The sentence, word for word. */
    text: string;
    /** Of tests: true for "all tests" or "the tests", and false for "the new test" or "the parser tests". */
    all?: boolean;
    /** Of tests: how many are said to pass. */
    count?: number;
    /** Of a file: the path, as the agent wrote it. */
    path?: string;
}

declare type StoppedBy = "complete" | "kb-limitation" | "loop-cap" | "budget" | "needs-clarification" | "cancelled";

declare type StreamCall<P, R> = {
    params: P;
    model: {
        doStream(params: P): PromiseLike<R>;
    };
};

declare type Streamed = {
    stream: ReadableStream<Part>;
};

export declare function stripAnsi(text: string): string;

export declare const sub: Operator<number, number>;

/** `best` over an array of any length. */
export declare function synthesize<X>(xs: readonly X[]): Confident<ValueOf<X>>;

/** The JSON of `credence check`. */
export declare interface TaskCheck {
    score: number;
    level: AssessmentLevel;
    action: AssessmentAction;
    /** Worst first. */
    concerns: Concern[];
    recommendation: string;
    warnings: string[];
}

/** The floors of the assessment scale. Below `clarify` the action is `halt`. */
export declare interface Thresholds {
    proceed: number;
    note: number;
    clarify: number;
}

declare type Tier = "oracle" | "checklist" | "agent" | "human";

declare type TranscriptFormat = "claude-code" | "codex" | "gemini-cli" | "opencode" | "aider" | "swe-agent" | "mini-swe-agent" | "atif" | "openai" | "anthropic" | "acp" | "text";

/** Calls the handler of the value's band. Its result is chained as by `andThen`, so it cannot raise the score. */
export declare function uncertain<X, High, Medium, Low>(x: X, handlers: {
    high: Handler<X, High>;
    medium: Handler<X, Medium>;
    low: Handler<X, Low>;
}, bounds?: Partial<Bounds>): Confident<ValueOf<High | Medium | Low>>;

export declare function val<X>(x: X): ValueOf<X>;

/** The value inside an argument, whether that is confident or bare. */
export declare type ValueOf<X> = X extends {
    readonly value: infer T;
    readonly confidence: number;
} ? T : X;

/** The result of verifying one tree: the JSON of `credence verify`. */
export declare interface Verdict {
    /** Its id in the journal. */
    id: string;
    action: Action;
    /** One line that says why. */
    reason: string;
    /** What to know about work that was accepted with reservations. */
    note: string | null;
    /** Null when unsettled. */
    score: number | null;
    /** The tier that decided. */
    tier: Tier;
    checks: CheckResult[];
    findings: Finding[];
    /** What an agent needs for its next try. Empty when there is nothing to mend. */
    feedback: string;
    provenance: Provenance[];
    /** The git tree that was judged. The verdict holds for no other. */
    tree: string;
    /** The commit or tree that it was compared with. */
    base: string;
    files: string[];
    /** True when an earlier run on the same inputs was reused. */
    cached: boolean;
    /** What reviewers and models used, if any ran. */
    spend?: Spend;
}

/** As `credence verify`, but it opens no inbox item: an escalation is yours to handle. */
export declare function verify(options?: VerifyOptions): Promise<Verdict>;

export declare interface VerifyOptions extends CallOptions {
    /** Default `HEAD`. */
    base?: string;
    task?: string;
    /** The agent's last words, whose claims are held against the checks. */
    message?: string;
    /** The path of the agent's transcript, for the same purpose. */
    transcript?: string;
    /** From 1. Past the policy's retries, failing work is escalated. */
    attempt?: number;
    fresh?: boolean;
}

/** The mean value weighted by score, at the mean score. */
export declare function weightedAverage(xs: readonly MaybeConfident<number>[]): Confident<number>;

/** All the values, at the weighted mean of their scores. Weights default to equal. */
export declare function weightedMean<X>(xs: readonly X[], weights?: readonly number[]): Confident<ValueOf<X>[]>;

export { }
