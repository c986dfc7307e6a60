import { traced } from "../../platform/tracing.js";
import { checkpoint, type ResearchContext, report } from "../context.js";
import { listDocuments } from "../kb/manage.js";
import { type Kb, openKb } from "../kb/open.js";
import { parseQuery } from "../kb/query.js";
import { findMap, loadTree } from "../map/store.js";
import type { LoopRecord, ResearchResult, StoppedBy } from "../types.js";
import { clip, count, quoted } from "../wording.js";
import { blindSpots } from "./blind-spots.js";
import {
  conclude,
  type Findings,
  journalled,
  noFindings,
  outcomeOf,
  type ResearchOptions,
} from "./conclude.js";
import { frontDesk } from "./front-desk.js";
import { startInquiry } from "./inquiry.js";
import { Meter } from "./meter.js";
import { firstSearches, replanner } from "./replanner.js";
import { researcher } from "./researcher.js";

/** Nothing can raise this: it is read from no flag, setting, variable or argument. */
const MAX_REFINEMENTS = 3;
const OLD_MODELS =
  "The models that pick answers are missing, so answers were matched by their words. `credence models pull` adds them.";

async function runLoops(
  kb: Kb,
  meter: Meter,
  { inquiries, loops }: Findings,
  onFound: () => Promise<void>,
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
      await onFound();
      if (meter.exhausted) break;
      report(
        context,
        "Researcher",
        `Searching: ${inquiry.searches.map(({ label }) => label).join("; ")}`,
        loop,
      );
      await researcher(kb, meter, inquiry, onFound);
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

async function runResearch(context: ResearchContext, options: ResearchOptions): Promise<ResearchResult> {
  const start = await noFindings(context, options);
  const { inquiries, map } = start;
  const meter = new Meter(context, options.maxTokens);
  const findings = (): Findings => ({ ...start, tokens: meter.tokens, warnings: [...meter.warnings] });
  let stoppedBy: StoppedBy;
  try {
    report(context, "FrontDesk", "Reading the instruction");
    const kb = await openKb(context, start.kb);
    const tree = (await findMap(context.db, map)) && (await loadTree(context.db, map));
    const { docs, authors, years } = options;
    const plan = await frontDesk(kb, meter, options.instruction, { docs, authors, years }, tree);
    if ("clarify" in plan)
      return await journalled(context, {
        ...outcomeOf(context, findings(), "needs-clarification"),
        answers: [],
        claims: [],
        ...(await clarification(context, start.kb, plan.clarify)),
      });
    const onMap = tree?.all().flatMap(({ claim }) => claim?.citations.map(({ quote }) => quote) ?? []) ?? [];
    for (const question of plan.questions) {
      const query = await parseQuery(kb, question.asks);
      inquiries.push(
        startInquiry(question, query, firstSearches(question, query), question.deeper ? onMap : []),
      );
    }
    if (context.local && !context.local.reader && !context.model) meter.warnings.add(OLD_MODELS);
    stoppedBy = await runLoops(kb, meter, start, () => checkpoint(context, findings));
  } catch (error) {
    if (!context.signal?.aborted) throw error;
    stoppedBy = "cancelled";
  }
  return conclude(context, findings(), stoppedBy);
}

/** Answers an instruction from a knowledge base, onto a map. A cap, a budget or a cancellation gives the partial result. */
export function research(context: ResearchContext, options: ResearchOptions): Promise<ResearchResult> {
  return traced<ResearchResult>(
    {
      kind: "decision",
      name: "research",
      result: (r) => ({ score: r.completion / 100, label: r.stoppedBy, task: r.instruction }),
    },
    () => runResearch(context, options),
  );
}
