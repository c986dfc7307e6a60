import { CredenceError } from "../../platform/errors.js";
import { appendEntry } from "../../records/journal.js";
import { authorOf, judgingLevel, type ResearchContext, report } from "../context.js";
import { cleanName, cleanText, kbName } from "../input.js";
import { requireKb } from "../kb/open.js";
import { withBasis } from "../map/report.js";
import { changeMap, findMap } from "../map/store.js";
import type { LoopRecord, ResearchResult, StoppedBy } from "../types.js";
import { clip, quoted } from "../wording.js";
import { editor } from "./editor.js";
import type { Inquiry } from "./inquiry.js";
import { completionOf, judge } from "./judgement.js";
import type { Filters } from "./scope.js";
import { changesOf, followUpsOf, ideasForGaps, summaryOf } from "./summary.js";

export interface ResearchOptions extends Filters {
  instruction: string;
  /** Default: the map's own, or `default`. */
  kb?: string;
  /** Default: the knowledge base's name. */
  map?: string;
  maxTokens?: number;
}

/** All that an instruction has found so far. It is plain data, so another process can conclude from it. */
export interface Findings {
  instruction: string;
  kb: string;
  map: string;
  inquiries: Inquiry[];
  loops: LoopRecord[];
  tokens: number;
  warnings: string[];
}

/** Checks the options, and settles which map and knowledge base they mean. */
export async function noFindings({ db }: ResearchContext, options: ResearchOptions): Promise<Findings> {
  const instruction = cleanText(options.instruction, "instruction");
  const { maxTokens } = options;
  if (maxTokens !== undefined && !(Number.isSafeInteger(maxTokens) && maxTokens >= 0))
    throw new CredenceError("bad-input", "The token budget must be a whole number from 0.");
  const map = cleanName(options.map ?? kbName(options.kb), "map");
  const existing = await findMap(db, map);
  const kb = kbName(options.kb ?? existing?.kb);
  if (existing && existing.kb !== kb)
    throw new CredenceError(
      "bad-input",
      `The map "${map}" is built on the knowledge base "${existing.kb}", not "${kb}". Name another map.`,
    );
  await requireKb(db, kb);
  return { instruction, kb, map, inquiries: [], loops: [], tokens: 0, warnings: [] };
}

export function outcomeOf(
  context: ResearchContext,
  { map, instruction, inquiries, loops, tokens, warnings }: Findings,
  stoppedBy: StoppedBy,
): Omit<ResearchResult, "answers" | "summary" | "claims" | "followUps"> {
  return {
    map,
    instruction,
    completion: completionOf(inquiries),
    refinements: Math.max(0, loops.length - 1),
    stoppedBy,
    gaps: inquiries.flatMap(({ gap }) => gap ?? []),
    tokens,
    level: context.model ? 3 : judgingLevel(context),
    loops,
    warnings,
  };
}

export async function journalled({ db }: ResearchContext, result: ResearchResult): Promise<ResearchResult> {
  const { map, instruction, completion, stoppedBy, refinements, tokens, level } = result;
  await appendEntry(db, {
    kind: "research",
    body: { map, instruction, completion, stoppedBy, refinements, tokens, level },
  });
  return result;
}

/** The Editor's turn: lays the findings onto the map in one transaction. It runs no model. */
export async function conclude(
  context: ResearchContext,
  findings: Findings,
  stoppedBy: StoppedBy,
): Promise<ResearchResult> {
  const { map, kb, instruction, inquiries } = findings;
  report(context, "Editor", `Updating the map "${map}"`);
  const step = { label: `research ${quoted(clip(instruction, 8))}`, by: authorOf(context), createOn: kb };
  const result = await changeMap(context.db, map, step, (draft) => {
    const edits = editor(draft.tree, inquiries);
    const rest = {
      answers: edits.answers,
      ...outcomeOf(context, findings, stoppedBy),
      followUps: followUpsOf(ideasForGaps(inquiries), edits.claims, map),
    };
    const last = { ...rest, summary: summaryOf(rest, edits.claims, changesOf(edits)) };
    const questions = inquiries.map((inquiry, at) => {
      const { status, completion } = judge(inquiry);
      return { id: edits.questions[at] ?? "", status, completion };
    });
    draft.last = withBasis(draft.tree, last, { questions, claims: edits.claims.map(({ id }) => id) });
    const claims = edits.claims.flatMap(({ id, text, claim }) => (claim ? [{ id, text, ...claim }] : []));
    return { ...last, claims };
  });
  return journalled(context, result);
}
