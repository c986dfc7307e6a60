import type { ClaimBand } from "../confidence/bands.js";

/** 1: words alone. 2: local embedding and entailment models. 3: a language model plans and writes too. */
export type Level = 1 | 2 | 3;

export interface Progress {
  role: "Librarian" | "FrontDesk" | "Researcher" | "RePlanner" | "Editor";
  /** 0 is the initial pass, 1 to 3 are refinements. Null outside the loop. */
  loop: number | null;
  message: string;
  /** 0 to 1: how much of this step is done, where that is known. */
  share?: number;
}

export interface KbSummary {
  name: string;
  documents: number;
  updatedAt: number;
}

export interface KbDocument {
  /** A JSON Lines record's id, an upload's name, or else the file's path. */
  doc: string;
  title: string;
  /** Such as `Lo et al. 2020`, or the title where authors are unknown. */
  source: string;
  kind: string;
  language: string | null;
  /** 0 to 100. */
  strength: number;
  /** The user's own, from 0 (never trust) to 5. */
  rating: number | null;
  retracted: boolean;
  /** Pages that have no readable text. */
  unreadablePages: number[];
  /** Each as `Lo, Kyle`. */
  authors: string[];
  year: number | null;
  venue: string | null;
  doi: string | null;
  /** Whether the user has corrected any of this. */
  corrected: boolean;
}

export interface Skipped {
  path: string;
  reason: string;
}

/** Counts are of documents. */
export interface AddResult {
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

export interface SearchHit {
  doc: string;
  score: number;
  quote: string;
  title: string;
  source: string;
  page: number | null;
}

export interface SearchResult {
  hits: SearchHit[];
  level: Level;
}

export type Stance = "supported" | "contradicted" | "disputed" | "unsupported";

export interface Citation {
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
  also?: { quote: string; page: number | null }[];
}

/** One of the things that a claim states. */
export interface FactScore {
  /** The claim's own words for it. */
  text: string;
  stance: Stance;
  /** Its number, and the one that a source has in its place. */
  number?: { claimed: string; found: string };
  /** Its words that the nearest source lacks, where that has the rest. */
  missing?: string;
  /** At level 1: a source has its names, its numbers and most of its words, which does not show that it says the same. */
  wordsFound?: boolean;
}

export interface ClaimScore {
  /** 0 to 100, as is each part. */
  score: number;
  band: ClaimBand;
  stance: Stance;
  parts: { strength: number; consensus: number; specificity: number };
  /** 0 to 1: how far the knowledge base speaks to this at all. */
  coverage: number;
  citations: Citation[];
  /** Why the score is what it is, in a sentence or two. */
  reason: string;
  /** The claim scores as the weakest of these. Absent from claims that release 0.1 scored. */
  facts?: FactScore[];
  level: Level;
}

export interface ScoredClaim extends ClaimScore {
  id: string;
  text: string;
}

/** A theme of an overview, or a row of a comparison. */
export interface AnswerPoint {
  name: string;
  /** Each with the id of its claim. In a comparison, a side that has no item is one of which the documents say nothing. */
  items: { side: string | null; text: string; claim: string; source: string }[];
}

export interface Answer {
  question: string;
  /** `partial`: what was found may not be the answer, or is only some of it. */
  status: "answered" | "partial" | "unanswered";
  text: string;
  /** The ids of the claims behind it, the one that answers first. */
  claims: string[];
  /** The words in `text` that answer, where they are known. */
  phrase: string | null;
  /** Set when the answer stands in a table. */
  cell: { row: string; column: string; value: string } | null;
  /** Where `text` is from. Null when it lists themes or rows, whose items each have their own. */
  citation: Citation | null;
  /** What a comparison compares. */
  sides: string[];
  points: AnswerPoint[];
}

export interface Gap {
  question: string;
  kind: "retrievable" | "kb-limitation";
  reason: string;
  suggestions: string[];
}

export type StoppedBy =
  "complete" | "kb-limitation" | "loop-cap" | "budget" | "needs-clarification" | "cancelled";

export interface LoopRecord {
  loop: number;
  queries: string[];
  newClaims: number;
  /** As the RePlanner saw them after this loop. */
  gaps: Gap[];
}

export interface ResearchResult {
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

export interface MapNode {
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

export interface MapSummary {
  name: string;
  kb: string;
  claims: number;
  unreviewed: number;
  updatedAt: number;
}

export interface MindMap extends MapSummary {
  /** Each parent before its children, and siblings in order. The first is the root. */
  nodes: MapNode[];
  /** The latest instruction's result, brought up to date with any edits. Its claims are among the nodes. */
  last: Omit<ResearchResult, "claims"> | null;
  /** What the caller's undo would take back, and what their redo would do again. */
  undo: string | null;
  redo: string | null;
}

/** The outcome of a command on a map. */
export interface MapChange {
  map: string;
  changed: boolean;
  message: string;
  /** The node that was made or changed. */
  node: MapNode | null;
}

export const EXPORT_FORMATS = ["markdown", "json", "mermaid", "opml", "html", "bibtex"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface MapExport {
  content: string;
  mediaType: string;
  extension: string;
}
