/** One change to judge. */
export interface Case {
  id: string;
  /** Lays the change, uncommitted, on its base in a checkout under `work`. */
  lay(work: string): { cwd: string; task: string };
}
