export interface ChangedFile {
  /** Relative to the root. For a deleted file, where it was. */
  path: string;
  oldPath: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The text at the base and now. Null when the file is absent on that side, binary or huge. */
  before: string | null;
  after: string | null;
}

/** The work being judged. */
export interface Change {
  root: string;
  /** The repository's main working folder, the same from each of its worktrees. */
  project: string;
  base: string;
  tree: string;
  files: readonly ChangedFile[];
  /** A unified diff from the base to the tree. */
  patch(): Promise<string>;
  /** Any file of either side, changed or not. */
  read(side: "base" | "work", path: string): Promise<string | null>;
  list(side: "base" | "work"): Promise<string[]>;
}
