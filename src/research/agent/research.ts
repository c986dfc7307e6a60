import { CredenceError } from "../../platform/errors.js";
import { traced } from "../../platform/tracing.js";
import { appendEntry } from "../../records/journal.js";
import { judgingLevel, type ResearchContext, report } from "../context.js";
import { cleanName, cleanText, kbName } from "../input.js";
import { listDocuments } from "../kb/manage.js";
import { type Kb, openKb, requireKb } from "../kb/open.js";
import { parseQuery } from "../kb/query.js";
import { changeMap, findMap, loadTree } from "../map/store.js";
import type { LoopRecord, ResearchResult, StoppedBy } from "../types.js";
import { clip, count, quoted } from "../wording.js";
import { blindSpots } from "./blind-spots.js";
import { editor } from "./editor.js";
import { frontDesk } from "./front-desk.js";
import { type Inquiry, startInquiry } from "./inquiry.js";
import { completionOf } from "./judgement.js";
import { Meter } from "./meter.js";
import { firstSearches, replanner } from "./replanner.js";
import { researcher } from "./researcher.js";
import type { Filters } from "./scope.js";
import { followUpsOf, summaryOf } from "./summary.js";

export interface ResearchOptions extends Filters {
  instruction: string;
  /** Default: the map's own, or `default`. */
  kb?: string;
  /** Default: the knowledge base's name. */
  map?: string;
  maxTokens?: number;
}

/** Nothing can raise this: it is read from no flag, setting, variable or argument. */
const MAX_REFINEMENTS = 3;
const OLD_MODELS =
  "The models that pick answers are missing, so answers were matched by their words. `credence models pull` adds them.";

async function runLoops(
  kb: Kb,
  meter: Meter,
  inquiries: readonly Inquiry[],
  loops: LoopRecord[],
): Promise<StoppedBy> {
  const { context } = kb;
  const caveats = await blindSpots(kb);
  const claims = (): number => inquiries.reduce((sum, inquiry) => sum + inquiry.findings.length, 0);
  for (let loop = 0; loop <= MAX_REFINEMENTS; loop++) {
    const open = inquiries.filter((inquiry) => loop === 0 || inquiry.searches.length > 0);
    const record: LoopRecord = {
      loop,
      queries: open.flatMap(({ searches }) => searches.map(({ label }) => label)),
      newClaims: 0,
      gaps: [],
    };
    loops.push(record);
    const before = claims();
    for (const inquiry of open) {
      context.signal?.throwIfAborted();
      if (meter.exhausted) break;
      report(
        context,
        "Researcher",
        `Searching: ${inquiry.searches.map(({ label }) => label).join("; ")}`,
        loop,
      );
      await researcher(kb, meter, inquiry);
      await replanner(kb, meter, inquiry, loop, caveats);
      const { gap, findings } = inquiry;
      if (gap) record.gaps.push(gap);
      record.newClaims = claims() - before;
      report(
        context,
        "RePlanner",
        gap ? `Gap (${gap.kind}): ${gap.reason}` : `Answered, with ${count(findings.length, "claim")}`,
        loop,
      );
    }
    if (meter.exhausted) return "budget";
    if (inquiries.some((inquiry) => inquiry.searches.length > 0)) continue;
    if (inquiries.some((inquiry) => inquiry.gap)) return "kb-limitation";
    for (const caveat of caveats) meter.warnings.add(caveat);
    return "complete";
  }
  return "loop-cap";
}

async function clarification(
  context: ResearchContext,
  kb: string,
  question: string,
): Promise<Pick<ResearchResult, "summary" | "followUps">> {
  const titles = (await listDocuments(context, { kb, limit: 2 })).map(
    ({ title }) => `For example, research ${quoted(clip(title, 14))}.`,
  );
  const followUps = [clip(question, 80), ...titles];
  return {
    summary: ["The instruction is too vague to research, so no map was changed.", ...followUps].join("\n"),
    followUps,
  };
}

async function resolveNames(
  { db }: ResearchContext,
  options: ResearchOptions,
): Promise<{ kb: string; map: string }> {
  const map = cleanName(options.map ?? kbName(options.kb), "map");
  const existing = await findMap(db, map);
  const kb = kbName(options.kb ?? existing?.kb);
  if (existing && existing.kb !== kb)
    throw new CredenceError(
      "bad-input",
      `The map "${map}" is built on the knowledge base "${existing.kb}", not "${kb}". Name another map.`,
    );
  await requireKb(db, kb);
  return { kb, map };
}

async function runResearch(context: ResearchContext, options: ResearchOptions): Promise<ResearchResult> {
  const instruction = cleanText(options.instruction, "instruction");
  const { maxTokens } = options;
  if (maxTokens !== undefined && !(Number.isSafeInteger(maxTokens) && maxTokens >= 0))
    throw new CredenceError("bad-input", "The token budget must be a whole number from 0.");
  const names = await resolveNames(context, options);
  const meter = new Meter(context, maxTokens);
  const inquiries: Inquiry[] = [];
  const loops: LoopRecord[] = [];
  const outcome = (
    stoppedBy: StoppedBy,
  ): Omit<ResearchResult, "answers" | "summary" | "claims" | "followUps"> => ({
    map: names.map,
    instruction,
    completion: completionOf(inquiries),
    refinements: Math.max(0, loops.length - 1),
    stoppedBy,
    gaps: inquiries.flatMap(({ gap }) => gap ?? []),
    tokens: meter.tokens,
    level: context.model ? 3 : judgingLevel(context),
    loops,
    warnings: [...meter.warnings],
  });

  let stoppedBy: StoppedBy;
  try {
    report(context, "FrontDesk", "Reading the instruction");
    const kb = await openKb(context, names.kb);
    const tree = (await findMap(context.db, names.map)) && (await loadTree(context.db, names.map));
    const { docs, authors, years } = options;
    const plan = await frontDesk(kb, meter, options.instruction, { docs, authors, years }, tree);
    if ("clarify" in plan)
      return {
        ...outcome("needs-clarification"),
        answers: [],
        claims: [],
        ...(await clarification(context, names.kb, plan.clarify)),
      };
    const onMap = tree?.all().flatMap(({ claim }) => claim?.citations.map(({ quote }) => quote) ?? []) ?? [];
    for (const question of plan.questions) {
      const query = await parseQuery(kb, question.asks);
      inquiries.push(
        startInquiry(question, query, firstSearches(question, query), question.deeper ? onMap : []),
      );
    }
    if (context.local && !context.local.reader && !context.model) meter.warnings.add(OLD_MODELS);
    stoppedBy = await runLoops(kb, meter, inquiries, loops);
  } catch (error) {
    if (!context.signal?.aborted) throw error;
    stoppedBy = "cancelled";
  }

  report(context, "Editor", `Updating the map "${names.map}"`);
  return changeMap(
    context.db,
    names.map,
    { label: `research ${quoted(clip(instruction, 8))}`, createOn: names.kb },
    (draft) => {
      const edits = editor(draft.tree, inquiries);
      const claims = edits.claims.flatMap(({ id, text, claim }) => (claim ? [{ id, text, ...claim }] : []));
      const rest = {
        answers: edits.answers,
        ...outcome(stoppedBy),
        followUps: followUpsOf(inquiries, edits, names.map),
      };
      draft.last = { ...rest, summary: summaryOf({ ...rest, claims }, edits) };
      return { ...draft.last, claims };
    },
  );
}

/** Answers an instruction from a knowledge base, onto a map. A cap, a budget or a cancellation gives the partial result. */
export async function research(context: ResearchContext, options: ResearchOptions): Promise<ResearchResult> {
  const result = await traced<ResearchResult>(
    {
      kind: "decision",
      name: "research",
      result: (r) => ({ score: r.completion / 100, label: r.stoppedBy, task: r.instruction }),
    },
    () => runResearch(context, options),
  );
  const { map, instruction, completion, stoppedBy, refinements, tokens, level } = result;
  await appendEntry(context.db, {
    kind: "research",
    body: { map, instruction, completion, stoppedBy, refinements, tokens, level },
  });
  return result;
}
