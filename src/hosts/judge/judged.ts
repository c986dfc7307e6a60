import type { Config } from "../../platform/config/config.js";
import type { Database } from "../../platform/store/database.js";
import type { Verdict } from "../../records/verdict.js";
import type { Change } from "../../verify/change/change.js";
import type { TurnFacts } from "../../verify/options.js";

/** A turn's verdict, with what it was reached from. */
export interface Judged {
  db: Database;
  change: Change;
  config: Config;
  verdict: Verdict;
  facts: TurnFacts;
  /** The checks used up their budget. */
  outOfTime: boolean;
}
