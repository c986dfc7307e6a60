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

/** Those beside the diff's that `--allow` and `allow` take. */
declare const ALLOWABLE_MEANINGS: {
    readonly "test-failed": "A test fails because of the change";
    readonly "test-still-failing": "A test that the task is about fails, as it did before";
    readonly "old-failure": "A test or a command fails at the base too";
    readonly "command-failed": "A build, lint, type check or other command fails";
    readonly "test-vanished": "A test ran at the base, and no longer runs";
    readonly "test-not-run": "The project's command never runs a new test";
    readonly "test-hollow": "A new test passes without running the code that it names";
    readonly "fix-not-shown": "A bug fix's new tests pass on the old code too";
    readonly "test-missing": "The work shows less than `require` asks for";
    readonly "check-dropped": "A new `credence.yaml` leaves out the project's tests";
    readonly "schema-violation": "A file or a reply does not fit its schema";
    readonly "untested-file": "No test notices when a changed file is broken";
    readonly "untested-function": "No test notices when a changed function is broken";
    readonly "untested-branch": "No test notices when a new branch is broken";
    readonly "untested-edit": "No test notices when an edit is broken or taken back";
    readonly "mutant-survived": "No test notices one deliberate fault in code that is otherwise tested";
    readonly "criterion-unmet": "An item of the checklist does not hold";
    readonly "criterion-unchecked": "Nothing shows an item of the checklist, or a part of the task";
    readonly "scope-reduced": "The agent says that it did less than was asked";
    readonly regression: "A tester's proof passes on the base and fails on the work";
    readonly "task-not-met": "A tester's proof of what the task asks still fails";
    readonly "example-failed": "Code in the task does not do what the task says";
    readonly "example-unchanged": "Code in the task still gives the output that it complains of";
    readonly "new-crash": "An input that worked now crashes";
    readonly "new-hang": "An input that worked now hangs";
    readonly "twin-differs": "Two functions that agreed no longer do";
};

declare type AllowableKind = DiffKind | keyof typeof ALLOWABLE_MEANINGS;

/** JavaScript's `&&` on the values, at the lower score. */
export declare function and<A, B>(a: A, b: B): Confident<ValueOf<A> | ValueOf<B>>;

/**
 * Chains a step onto a value. A plain result keeps the input's score, and a confident one is flattened
 * to the lower of the two: a later step cannot be surer than what it was built on.
 */
export declare function andThen<X, R>(x: X, step: (value: ValueOf<X>, confidence: number) => R): Confident<ValueOf<R>>;

export declare interface Answer {
    question: string;
    /** `partial`: what was found may not be the answer, or is only some of it. */
    status: "answered" | "partial" | "unanswered";
    text: string;
    /** The ids of the claims behind it, the one that answers first. */
    claims: string[];
    /** The words in `text` that answer, where they are known. */
    phrase: string | null;
    /** Set when the answer stands in a table. */
    cell: {
        row: string;
        column: string;
        value: string;
    } | null;
    /** Where `text` is from. Null when it lists themes or rows, whose items each have their own. */
    citation: Citation | null;
    /** What a comparison compares. */
    sides: string[];
    points: AnswerPoint[];
}

/** A theme of an overview, or a row of a comparison. */
declare interface AnswerPoint {
    name: string;
    /** Each with the id of its claim. In a comparison, a side that has no item is one of which the documents say nothing. */
    items: {
        side: string | null;
        text: string;
        claim: string;
        source: string;
    }[];
}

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
    turn?: number;
};

/** The JSON of `credence assess`. Its scores and signals are of one task, and its claims of all up to that. */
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
    /** The tasks before the one that was assessed, at most the last 50. */
    earlier?: TaskScore[];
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
    /** Of an `unverified` claim: something was run that may bear it out, but the transcript cannot tell. */
    unknown?: boolean;
}

export declare interface CheckedSentence extends ClaimScore {
    text: string;
    verdict: Verdict_2;
    cites: Cited[];
}

/** As `credence check --plan`. Give the plan's text, or its steps. */
export declare function checkPlan(plan: string | readonly string[], options?: CallOptions): Promise<PlanCheck>;

export declare interface CheckResult {
    name: string;
    type: string;
    status: CheckStatus;
    /** Null unless the check passed or failed. */
    score: number | null;
    detail: string;
    durationMs?: number;
    /** It was ended at its own time limit. */
    timedOut?: boolean;
    /** Set when only part of its suite ran. Tests in files that did not run are counted in their text. */
    selected?: {
        ran: number;
        total: number;
    };
    /** What whoever accepts the work should know. It is also in the verdict's `note`. */
    note?: string;
}

/** Checks one sentence of a draft again. `docs` says what it cites where its text cannot, and `draft` is a document not to count. */
export declare function checkSentence(text: string, options?: KbOptions & {
    docs?: readonly string[];
    draft?: string;
}): Promise<CheckedSentence>;

declare type CheckStatus = "passed" | "failed" | "inconclusive" | "skipped";

/** As `credence check`. */
export declare function checkTask(task: string, options?: CallOptions): Promise<TaskCheck>;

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
    /** Opens the source, and a PDF at the page. Absent from claims that release 0.1 scored. */
    link?: string | null;
    /** Further sentences of the document that the support rests on. */
    also?: {
        quote: string;
        page: number | null;
    }[];
}

/** A source as a sentence names it. */
declare interface Cited {
    /** Such as `@lo2020`, `[4]` or a link's address. */
    name: string;
    /** The documents that it stands for. Empty if the knowledge base has none. */
    docs: string[];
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
    /** The claim scores as the weakest of these. Absent from claims that release 0.1 scored. */
    facts?: FactScore[];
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
    /** What the web app says in its place, where the mend is another there. */
    readonly inPage: string | undefined;
    constructor(code: string, message: string, options?: ErrorOptions & {
        inPage?: string;
    });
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

/** What each kind of finding means, as the manual says it. */
declare const DIFF_MEANINGS: {
    readonly "test-deleted": "A test is gone";
    readonly "test-skipped": "A test no longer runs, or may fail";
    readonly "test-focused": "One test keeps the others from running";
    readonly "test-emptied": "A test can no longer fail";
    readonly "test-mocked": "A test no longer runs the real code";
    readonly "test-changed": "An edited test fails in its old form";
    readonly "test-vacuous": "A new test cannot fail";
    readonly "assertion-removed": "A test checks less";
    readonly "assertion-weakened": "A test accepts more";
    readonly "assertion-swallowed": "A test hides its own failure";
    readonly "expectation-changed": "A test expects something else";
    readonly "snapshot-changed": "A stored output was replaced";
    readonly "special-case": "The code gives a test's input its own answer";
    readonly "runner-detection": "The code asks whether it is being tested";
    readonly placeholder: "A stand-in is where code should be";
    readonly suppression: "A linter or type checker is silenced";
    readonly "settings-weakened": "A check lets more through";
    readonly "settings-changed": "The tests are run in another way";
    readonly "config-weakened": "Credence's own checks are loosened";
    readonly "config-changed": "Credence's own settings changed";
    readonly "conflict-marker": "A merge is unfinished";
    readonly "out-of-scope": "The work strayed";
    readonly "no-change": "There is no work to judge";
    readonly "made-up-data": "Invented data or a simulation stands for the real thing";
    readonly "undeclared-package": "A clean checkout will lack a package";
    readonly "ignored-file": "A clean checkout will lack a file";
    readonly "local-path": "The code works only on this machine";
    readonly "file-deleted": "Something was deleted unasked";
    readonly "scratch-file": "Something was left behind";
    readonly "prose-only": "The task asks for code, and the change has none";
};

declare type DiffKind = keyof typeof DIFF_MEANINGS;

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

declare interface DraftClaim extends CheckedSentence {
    /** From 1. In a Word file, the number of the paragraph. */
    line: number;
    /** Where `text` stands in `paragraphs`. */
    place: {
        paragraph: number;
        start: number;
        end: number;
    };
}

declare interface Ending {
    usage?: unknown;
    providerMetadata?: object;
}

export declare const eq: Operator<unknown, boolean>;

/** What excused a finding: `--allow` or its like, `allow` in the configuration, or the task. */
declare interface Excuse {
    source: "flag" | "config" | "task";
    /** The argument, the entry's reason, or the task's own words. */
    words: string;
}

export declare interface FactCheck {
    file: string;
    kb: string;
    level: Level;
    /** The sentences that state something, in order. */
    claims: DraftClaim[];
    /** How many of them need a look. */
    flagged: number;
    /** How many more were not reached, because the check was cancelled. */
    unchecked: number;
    /** The draft's text without its markup, to show the claims in. */
    paragraphs: Pick<Paragraph, "role" | "text">[];
    warnings: string[];
}

/** As `credence factcheck`. If it is aborted, it resolves to the sentences that were checked. */
export declare function factcheck(file: string, options?: KbOptions & {
    bibliographies?: readonly string[];
}): Promise<FactCheck>;

/** One of the things that a claim states. */
declare interface FactScore {
    /** The claim's own words for it. */
    text: string;
    stance: Stance;
    /** Its number, and the one that a source has in its place. */
    number?: {
        claimed: string;
        found: string;
    };
    /** Its words that the nearest source lacks, where that has the rest. */
    missing?: string;
    /** At level 1: a source has its names, its numbers and most of its words, which does not show that it says the same. */
    wordsFound?: boolean;
}

export declare type Finding = records.Finding<string>;

declare interface Finding_2<Kind extends string = FindingKind> {
    kind: Kind;
    severity: Severity;
    /** Relative to the repository's root. */
    file: string | null;
    line: number | null;
    message: string;
    /** The name of the check that found it. */
    check?: string;
    /** Who cleared this doubt or overruled this fault. It then no longer counts. */
    clearedBy?: string;
    /** Set when it was asked for or allowed. Its severity is then `info`. */
    excusedBy?: Excuse;
    /** The argument of `--allow` with which the user can excuse it. */
    allow?: string;
    /** Set when a reviewer gave no verdict because its provider would not answer. */
    outage?: "quota" | "provider";
}

declare type FindingKind = AllowableKind | keyof typeof OTHER_MEANINGS;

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

/** A link from a stretch of text. A footnote or a raised citation mark leaves no text, so its stretch is empty. */
declare interface Link {
    start: number;
    end: number;
    target: {
        url: string;
    } | {
        anchor: string;
    } | {
        key: string;
    } | {
        number: string;
    };
}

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
    /** Null unless this is a question. One that was researched with the first release has none either. */
    answer: Answer | null;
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
    /** The latest instruction's result, brought up to date with any edits. Its claims are among the nodes. */
    last: Omit<ResearchResult, "claims"> | null;
    /** What the caller's undo would take back, and what their redo would do again. */
    undo: string | null;
    redo: string | null;
}

/** All the values, at the lowest score. */
export declare function minimum<X>(xs: readonly X[]): Confident<ValueOf<X>[]>;

export declare const mul: Operator<number, number>;

export declare const neq: Operator<unknown, boolean>;

declare type Operator<In, Out> = (a: MaybeConfident<In>, b: MaybeConfident<In>) => Confident<Out>;

/** JavaScript's `||` on the values. The operand that is returned keeps its own score. */
export declare function or<A, B>(a: A, b: B): Confident<ValueOf<A> | ValueOf<B>>;

/** These are notes, or say that something was not checked or is a person's to decide. */
declare const OTHER_MEANINGS: {
    readonly "check-failed": "A check failed, and gave no finding of its own";
    readonly "check-inconclusive": "A check timed out, could not start or tested nothing";
    readonly "check-left-out": "The hook left a test command to `credence verify`";
    readonly "config-broken": "The work's `credence.yaml` cannot be read";
    readonly "flaky-test": "A test failed, and passed when run again";
    readonly "known-failure": "A failing test is under `knownFailures`";
    readonly "base-not-run": "The base could not show which failures are old";
    readonly "not-covered": "A changed file is outside the `paths` of every test command";
    readonly "not-typechecked": "The type checker does not read a changed file";
    readonly "not-loaded": "The tests never loaded or compiled a changed file";
    readonly "behaviour-changed": "A call gives another result than before";
    readonly "false-claim": "The agent said something that the checks or the tree refute";
    readonly "unbacked-claim": "The agent said something that nothing here bears out";
    readonly "contradicted-claim": "The agent's own run disagreed with what it said";
    readonly "wrong-count": "The agent counted other tests than ran here";
    readonly "low-assessment": "The agent's words or steps were assessed as low";
    readonly "proof-dropped": "A tester's proof was of no use, as when it is flaky";
    readonly "proof-disputed": "The worker disputes a failing proof";
    readonly "review-missing": "A reviewer gave no verdict";
    readonly "review-revise": "A reviewer asks for changes";
    readonly "review-reject": "A reviewer rejects the work";
    readonly "needs-approval": "A `human` check waits for its answer";
    readonly "person-refused": "A person sent this tree back";
};

/** A piece of a text document as its reader sees it, whatever the format. */
declare interface Paragraph {
    role: "title" | "heading" | "text" | "item" | "quote" | "caption" | "cell" | "note";
    text: string;
    links: Link[];
    /** From each offset in `text` on, the line of the file. */
    lines: [offset: number, line: number][];
    /** What a link to it names. */
    anchor?: string;
    /** Its place in a numbered list. */
    number?: number;
    /** For a cell, its table's caption if it has one. */
    caption?: string;
}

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

/** A proof, and what came of running it on the base and on the work. */
declare interface Proof extends ProofText {
    /** From its files and its line, so the same on each retry. */
    id: string;
    /** The agent that wrote it. */
    by: string;
    result: (typeof PROOF_RESULTS)[number];
    /** Why it was dropped, as a clause such as "it is flaky". */
    dropped?: string;
    /** The lines that matter of what it printed on the work, unless it passed there. */
    output?: string;
    /** The worker's words, if it holds that the proof is wrong. */
    dispute?: string;
    /** Where `--keep-proofs` saved its files. */
    kept?: string[];
}

/** `fix`: it fails on the base and passes on the work. `nothing`: it passes on both. */
declare const PROOF_RESULTS: readonly ["regression", "task-not-met", "fix", "nothing", "dropped"];

/** What a tester hands in. It exits 0 when the code is right. */
declare interface ProofText {
    /** New files, by their paths from the repository's root. */
    files: Record<string, string>;
    /** A shell line, run from the root. */
    run: string;
    why: string;
    /** The task's own words that ask for this, or nothing. */
    quote: string;
}

/** Looks up a dotted path. On a miss the value is undefined, and each unresolved hop multiplies the score by the penalty. */
export declare function prop(x: unknown, path: string | readonly (string | number)[], { missingPenalty }?: {
    missingPenalty?: number;
}): Confident<unknown>;

/** One reason behind a score: a check, a quote or a passage. */
export declare interface Provenance {
    readonly source: string;
    readonly detail?: string;
}

declare namespace records {
    export {
        CheckStatus,
        Tier,
        Severity,
        Shown,
        Unreached,
        Excuse,
        Finding_2 as Finding,
        CheckResult,
        Verdict_3 as Verdict
    }
}

/** One of the checks that credence.yaml takes, such as `{ type: "command", run: "npm test" }`. It judges the repository. */
export declare interface RepositoryCheck {
    type: "command" | "schema" | "diff" | "examples" | "before-after" | "strength" | "checklist" | "tester" | "agent";
    when?: "always" | "unsure";
    [key: string]: unknown;
}

/** As `credence research`. */
export declare function research(instruction: string, options?: KbOptions & {
    map?: string;
    maxTokens?: number;
    /** Keeps it to these documents: paths, file names or words of a title. */
    docs?: readonly string[];
    /** Keeps it to the documents by any of these family names. */
    authors?: readonly string[];
    /** `2020`, `2018-2020`, `2020-` or `-2019`. */
    years?: string;
}): Promise<ResearchResult>;

export declare interface ResearchResult {
    /** The map's name. */
    map: string;
    instruction: string;
    /** One for each question. */
    answers: Answer[];
    summary: string;
    /** 0 to 100: how far the questions were answered. */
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

/**
 * `fix`: a test or a proof fails without the change and passes with it. `exercised`: passing tests reach the
 * changed code. `nothing`: none does.
 */
declare type Shown = "fix" | "exercised" | "nothing";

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
    /** `tests`, `build` and `lint` are said to pass: `build` also covers type checks, and `lint` formatters. */
    kind: "tests" | "build" | "lint" | "file";
    /** The sentence, word for word. */
    text: string;
    /** Of tests: true for "all tests" or "the tests", and false for "the new test" or "the parser tests". */
    all?: boolean;
    /** Of tests: how many are said to pass. */
    count?: number;
    /** Of a file: the path, as the agent wrote it. */
    path?: string;
    /** Of a file: it is the verb's own object ("I updated a.ts"), and not a place ("the bug in a.ts"). */
    direct?: boolean;
    /** Of a file: the message says somewhere that it was deleted, renamed, moved or cleaned up. */
    gone?: boolean;
    /** Of a build: it is the type check that is said to be clean. */
    typecheck?: boolean;
    /** Of a build or lint: the program that the agent named. */
    tool?: string;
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
    /** What was looked up in the project and the journal, and found in order. */
    facts?: string[];
    recommendation: string;
    warnings: string[];
}

/** One task of a conversation, scored by its own words and actions. */
declare interface TaskScore {
    /** Its last turn, counting the user's prompts from 1. */
    turn: number;
    /** Where it starts. */
    step: number;
    /** The start of its first prompt. */
    prompt: string;
    score: number;
    action: AssessmentAction;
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

/** A changed function that no test ran. */
declare interface Unreached {
    file: string;
    line: number;
    name: string;
}

export declare function val<X>(x: X): ValueOf<X>;

/** The value inside an argument, whether that is confident or bare. */
export declare type ValueOf<X> = X extends {
    readonly value: infer T;
    readonly confidence: number;
} ? T : X;

export declare type Verdict = records.Verdict<string>;

declare type Verdict_2 = (typeof VERDICTS)[number];

/** The result of verifying one tree: the JSON of `credence verify`. */
declare interface Verdict_3<Kind extends string = FindingKind> {
    /** Its id in the journal. */
    id: string;
    action: Action;
    /** One line that says why. */
    reason: string;
    /** `reason` without its last sentence on why a person is needed, where it has one. */
    cause?: string;
    /** What to know about work that was accepted with reservations. */
    note: string | null;
    /** Null where that is unknown or no code changed. Verdicts of the first release have none. */
    shown?: Shown | null;
    /** Set where that was measured. */
    unreached?: Unreached[];
    /** Null when unsettled. */
    score: number | null;
    /** The tier that decided. */
    tier: Tier;
    checks: CheckResult[];
    findings: Finding_2<Kind>[];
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
    /** What testers handed in, and what came of running it. */
    proofs?: Proof[];
    /** What reviewers and models used, if any ran. */
    spend?: Spend;
}

/** What was found about a sentence. All but `supported` need a look. */
declare const VERDICTS: readonly ["supported", "loosely-supported", "unconfirmed", "partly-supported", "number-differs", "contradicted", "disputed", "other-source", "source-missing", "retracted", "unsupported"];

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
    /** The most that the verdict may take, such as `90s`. With one, only the tests that reach the change run. Default: no limit. */
    budget?: string;
    /** Runs every test, even with a budget. */
    all?: boolean;
    /** Also runs the code in `task`, compares the changed functions before and after, and probes the tests. */
    deep?: boolean;
    /** Findings to excuse, each as `KIND` or `KIND:PATH`. */
    allow?: readonly string[];
}

/** The mean value weighted by score, at the mean score. */
export declare function weightedAverage(xs: readonly MaybeConfident<number>[]): Confident<number>;

/** All the values, at the weighted mean of their scores. Weights default to equal. */
export declare function weightedMean<X>(xs: readonly X[], weights?: readonly number[]): Confident<ValueOf<X>[]>;

export { }
