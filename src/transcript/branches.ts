import { Recent } from "./recent.js";

/** A prompt and all that followed from it. */
export interface Branch {
  parent?: Branch;
}

/**
 * A conversation as a tree of turns: a user who goes back and types another prompt starts a new branch.
 * Rows also fork inside a turn, around parallel calls, but all of those happened and are kept.
 */
export class Branches {
  current: Branch = {};
  private readonly ofRow = new Recent<Branch>();

  /** Goes to the turn of an earlier row. An unknown row, as after a compaction, changes nothing. */
  resume(row: string): void {
    this.current = this.ofRow.get(row) ?? this.current;
  }

  /** Puts a row in its parent's turn, or else in the current one. */
  add(row: string, parent = ""): void {
    if (row && !this.ofRow.get(row)) this.ofRow.set(row, this.ofRow.get(parent) ?? this.current);
  }

  startTurn(): void {
    this.current = { parent: this.current };
  }

  undo(turns: number): void {
    for (let left = turns; left > 0 && this.current.parent; left--) this.current = this.current.parent;
  }

  /** The turns that lead to the current one. */
  kept(): Set<Branch> {
    const kept = new Set<Branch>();
    for (let turn: Branch | undefined = this.current; turn; turn = turn.parent) kept.add(turn);
    return kept;
  }
}
