// Each limit is one constant, and the manual quotes it. soak/limits.soak.ts tries them just under and over.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { ROOT } from "../support/project.js";

const MB = 2 ** 20;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** The words that quote each, with `#` for its value in that unit. */
const LIMITS: [words: string, file: string, constant: string, unit?: number][] = [
  ["A line may be # MB", "platform/lines", "MAX_LINE_MB"],
  ["Files over # MB are not read", "platform/git-objects", "MAX_TEXT_BYTES", MB],
  ["Untracked files over # MB", "platform/git-snapshot", "MAX_UNTRACKED_BYTES", MB],
  ["chart can be # MB", "platform/config/config", "MAX_CONFIG_BYTES", MB],
  ["source files over # MB", "languages/syntax/parse", "MAX_SOURCE_LENGTH", MB],
  ["up to # characters", "text/task", "MAX_TASK_CHARS"],
  ["task over # characters", "text/task", "MAX_TASK_CHARS"],
  ["task of up to # characters", "text/task/parts", "MAX_CHARS"],
  ["one JSON document # MB", "transcript/parse", "MAX_DOCUMENT", MB],
  ["about # million characters", "transcript/log", "TRANSCRIPT_BUDGET", 1e6],
  ["up to # KB of the transcript", "assess/excerpt", "MAX_CHARS", 1000],
  ["and # claims are listed", "assess/claims", "MAX_CLAIMS"],
  ["Up to # MB of a project", "assess/check/project-text", "MAX_TOTAL", MB],
  ["in files of up to # MB", "assess/check/project-text", "MAX_FILE", MB],
  ["plan may have # steps", "assess/check/check-plan", "MAX_STEPS"],
  ["Default # minutes", "verify/oracles/command/execute", "DEFAULT_TIMEOUT_MS", MINUTE],
  ["# minutes with `--tester`", "verify/budget", "TESTER_BUDGET_MS", MINUTE],
  ["the # nearest test files", "verify/oracles/diff/hard-coding/examples", "MAX_TEST_FILES"],
  ["first # characters of the diff", "verify/oracles/review/prompt", "MAX_DIFF_CHARS"],
  ["up to # proofs", "verify/oracles/tester/answer", "MAX_PROOFS"],
  ["proofs, of up to # characters", "verify/oracles/tester/answer", "MAX_PROOF_CHARS"],
  ["can be up to # MB", "research/documents/readers", "MAX_BYTES", MB],
  ["nest # elements", "research/documents/html-dom", "MAX_DEPTH"],
  ["up to # million characters", "research/factcheck/draft", "MAX_TEXT_CHARS", 1e6],
  ["at most # documents", "research/agent/reading", "MAX_DOCUMENTS"],
  ["# levels deep", "workflow/chart/load", "MAX_DEPTH"],
  ["reply is cut to # characters", "workflow/steps/turn", "MAX_REPLY_CHARS"],
  ["over # KB are kept in the database", "workflow/temporal/stored-payloads", "MAX_INLINE_BYTES", 1024],
  ["background for up to # minutes", "hosts/judge/leftovers", "BUDGET_MS", MINUTE],
  ["idle for # days", "hosts/turn/conversation", "KEEP_MS", DAY],
  ["| # MB, or", "server/limits", "bodyBytes", MB],
  ["or # MB for transcripts", "server/limits", "uploadBytes", MB],
  ["# a minute for each token", "server/limits", "requestsPerMinute"],
];

const manual = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => readFileSync(join(ROOT, "docs", name), "utf8"))
  .join("\n");

it.each(LIMITS)("says %j as %s has it", (words, file, constant, unit = 1) => {
  // Few of them are exported, so they are read from the source.
  const source = readFileSync(join(ROOT, "src", `${file}.ts`), "utf8");
  const written = new RegExp(`\\b${constant}(?:(?:: number)? =|:) ([^;,]+)`).exec(source)?.[1];
  const value = runInNewContext(`${written}`, { MEGABYTE: MB }) / unit;
  const quote = words.replace("#", value.toLocaleString("en"));
  expect(manual.includes(quote), `No page says "${quote}".`).toBe(true);
});
