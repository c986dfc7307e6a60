import type { Source, SyntaxNode } from "../../../languages/language.js";
import { lineOf, sourceOf } from "../../../languages/syntax/nodes.js";
import { quote } from "../wording.js";

export type MutantKind =
  /** A function is put back as it was. If nothing notices, it may have been refactored. */
  | "revert"
  /** An edit that cannot be a refactoring is taken back. */
  | "undo"
  /** A result is wrong, but of the right type. */
  | "result"
  /** A branch is never taken. */
  | "skip"
  | "removal"
  | "boundary"
  /** One part of a condition, or one step of a chain of calls, is left out. */
  | "detail"
  | "operator"
  | "literal"
  /** The code throws, which shows only whether any test runs it. */
  | "crash";

export interface Splice {
  source: Source;
  start: number;
  end: number;
  text: string;
}

export interface Mutant {
  kind: MutantKind;
  path: string;
  line: number;
  /** Completes "no test notices when". */
  when: string;
  splices: Splice[];
  /** The condition around it can only become false, so a test that notices it has taken the branch. */
  narrows?: boolean;
  /** The main result of a function that does nothing else. Tests that miss this one only run the code. */
  essential?: boolean;
}

/** `crashed` and `hung` are noticed, but not by an assertion. `void` says nothing, as when it does not compile. */
export type MutantResult = "caught" | "crashed" | "hung" | "survived" | "void";

type Span = Pick<Splice, "start" | "end"> & { line: number };

/** A stretch of changed code in which some mutant must die. The file's own top level is exempt. */
export class Region {
  children: Region[] = [];
  mutants: Mutant[] = [];
  crash: Mutant | null = null;
  /** It throws by design, so a test that expects any error would pass the crash too. */
  throws = false;
  readonly path: string;

  /** `name` is as a sentence has it: "`total`", "the `else` branch on line 9". A file's is its path. */
  constructor(
    readonly parent: Region | null,
    readonly kind: "file" | "function" | "branch" | "edit",
    readonly name: string,
    readonly span: Span,
  ) {
    this.path = parent?.path ?? name;
    parent?.children.push(this);
  }
}

/** `when` follows the quoted node and its line. `target` is what the text replaces, if that is more than the node. */
export function replacing(
  node: SyntaxNode,
  kind: MutantKind,
  text: string,
  when?: string,
  target = node,
): Mutant {
  const [source, line] = [sourceOf(node), lineOf(node)];
  const splices = [{ source, start: target.startIndex, end: target.endIndex, text }];
  const told = `${quote(node.text)} on line ${line} ${when ?? `becomes ${quote(text)}`}`;
  return { kind, path: source.path, line, when: told, splices };
}

export function overlap(a: Splice, b: Splice): boolean {
  return a.source === b.source && a.start <= b.end && b.start <= a.end;
}

/** The new text of each file. The splices must not overlap. */
export function applySplices(splices: readonly Splice[]): Map<Source, string> {
  const texts = new Map<Source, string>();
  for (const { source, start, end, text } of splices.toSorted((a, b) => b.start - a.start)) {
    const current = texts.get(source) ?? source.text;
    texts.set(source, current.slice(0, start) + text + current.slice(end));
  }
  return texts;
}

export function isDynamic({ language }: Source): boolean {
  return language.mutation.nothing !== undefined;
}

/** The region and all within it, innermost first. */
export function regionsIn(region: Region): Region[] {
  return [...region.children.flatMap(regionsIn), region];
}
