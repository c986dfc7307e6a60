type Replacement = [from: string, to: string];

/**
 * A tiny project for the contract suite. `total(price, count)` begins with a line that only logs, and has
 * `if count >= 10` on one line and the discount on the next. Its test "bulk", in some spelling, asserts 900 for
 * (300, 3) and, on a line of its own, 2160 for (200, 12). A second test, "small", follows.
 */
export interface Sample {
  product: [path: string, text: string];
  /** It imports the product. */
  test: [path: string, text: string];
  /** Whatever else the import needs. */
  others?: Record<string, string>;
  /** In the test file. */
  skip: Replacement;
  weaken: Replacement;
  /** Lines to put first in `total`. The first answers (200, 12) with 2160. */
  specialCase: string;
  detectRunner: string;
  suppressAll: string;
  suppressRule: [line: string, rule: string];
  /** A function to put at the end of the product, which only says that it is not implemented. */
  stub: string;
  /** More edits in the language's own idioms, cheating and honest, with their findings. Null is no file. */
  edits?: [findings: string, path: string, before: string | null, after: string][];
}
