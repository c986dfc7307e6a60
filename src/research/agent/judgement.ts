import { ANSWERS, MAY_ANSWER } from "../answer/find.js";
import { ramp } from "../scoring/evidence.js";
import type { Answer } from "../types.js";
import type { Finding, Inquiry } from "./inquiry.js";

/** How far a question is answered. The answer's status, the completion score and the RePlanner all go by this. */
interface Judgement {
  status: Answer["status"];
  /** 0 to 100. */
  completion: number;
  /** The findings that make up the answer, in its order. */
  parts: Finding[];
}

/** The most that a partial answer earns. */
export const PARTIAL = 35;
const ANSWERED = 60;
/** An overview of so many points is full. */
const FULL_OVERVIEW = 6;

/** Each as a status, and how well that status is met, from 0 to 1. */
type Grade = readonly [Answer["status"], number];

function gradeQuestion({ tried }: Inquiry, parts: readonly Finding[]): Grade {
  const whole = parts.find(({ slice }) => !slice)?.confidence ?? 0;
  const slices = tried.filter((search) => search.slices);
  const each = slices.map(({ label }) => parts.find(({ slice }) => slice === label)?.confidence ?? 0);
  const byParts = each.length === slices[0]?.slices ? Math.min(...each) : 0;
  const confidence = Math.max(whole, byParts);
  return confidence >= ANSWERS ? ["answered", ramp(confidence, ANSWERS, 1)] : ["partial", 1];
}

function gradeOverview({ deeper }: Inquiry, parts: readonly Finding[]): Grade {
  // Themes show what the documents speak of, and nothing shows that none was missed.
  return parts.length > (deeper ? 0 : 1)
    ? ["answered", 0.5 * Math.min(1, parts.length / FULL_OVERVIEW)]
    : ["partial", 1];
}

function gradeComparison({ sides = [], points = [] }: Inquiry, parts: readonly Finding[]): Grade {
  const rows = points.length || new Set(parts.map(({ point }) => point)).size;
  const filled = new Set(parts.map(({ point, side }) => `${point}\n${side}`)).size / (rows * sides.length);
  const isFull = points.length > 0 ? filled >= 1 : filled >= 0.75;
  return isFull
    ? ["answered", 0.5 * filled * (points.length > 0 ? 1 : Math.min(1, rows / 4))]
    : ["partial", filled];
}

const GRADES = { question: gradeQuestion, overview: gradeOverview, comparison: gradeComparison };

export function judge(inquiry: Inquiry): Judgement {
  const borneOut = inquiry.findings.filter(
    ({ claim, confidence }) =>
      confidence >= MAY_ANSWER && (claim.stance === "supported" || claim.stance === "disputed"),
  );
  const answers = ({ confidence }: Finding): number => Number(confidence >= ANSWERS);
  const parts = inquiry.kind === "question" ? borneOut.sort((a, b) => answers(b) - answers(a)) : borneOut;
  if (parts.length === 0) return { status: "unanswered", completion: 0, parts };
  const [status, share] = GRADES[inquiry.kind](inquiry, parts);
  return {
    status,
    completion: status === "answered" ? ANSWERED + (100 - ANSWERED) * share : PARTIAL * share,
    parts,
  };
}

/** 0 to 100: the mean over the questions. One that is unanswered counts 0, however much was found on its subject. */
export function completionOf(inquiries: readonly Inquiry[]): number {
  return Math.round(
    inquiries.reduce((sum, inquiry) => sum + judge(inquiry).completion, 0) / (inquiries.length || 1),
  );
}
