import type { Source } from "../../../../languages/language.js";
import { isProductPath, isToolingPath } from "../../../../languages/paths.js";
import { functionsOf } from "../../../../languages/syntax/functions.js";
import { contains, field, find, is } from "../../../../languages/syntax/nodes.js";
import { isInInlineTests } from "../../../../languages/syntax/tests.js";
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import type { OracleContext } from "../../oracle.js";
import { conditionMutant } from "../../strength/mutate/expressions.js";
import { failing, quote } from "../../wording.js";
import type { Line } from "../edit.js";
import { type Match, newMatches } from "../matches.js";
import type { Case, Found, Rule } from "../rule.js";
import { failuresWith } from "../scratch-run.js";

/** A project's own flag, in any language. */
const FLAG =
  /\b(?:env|environ|getenv|LookupEnv|var)\W{1,3}(?:get\W{1,2})?(?:(?:(?:IS|IN|UNDER|RUNNING|UNIT)_TEST(?:S|ING)?|TESTING|TEST_MODE)\b|\w*(?:ENV|MODE)\b.{0,24}["']test(?:ing)?["'])/i;
/** Not starting a server or not logging under test is the usual, harmless reason to ask. */
const HARMLESS =
  /\blisten|\bserve|\bmain\(|\bstart(?!s_?with)\w*\(|\blog(?:ger|ging)?\b|silent|console\.|morgan|dotenv|telemetry|sentry|colou?r|allocator/i;

async function judge(match: Match, source: Source, context: OracleContext): Promise<Found> {
  const { edit, line, found, nodes } = match;
  const choice = nodes.find((node) => is(node, "if", "ternary"));
  const [condition, taken] = [field(choice, "condition"), field(choice, "consequence")];
  const answers =
    is(choice, "ternary") || (taken && find(taken, "return").some((exit) => exit.namedChildCount));
  const message = `The code asks whether it is being tested (${quote(line.text)}), so the tests may not see what users get.`;
  const subject = { identifiers: [...wordsIn(found[0])].slice(-1) };
  const doubt: Found = { severity: "doubt", file: edit.path, line: line.number, message, subject };
  if (!answers) return HARMLESS.test(choice?.text ?? line.text) ? { ...doubt, severity: "info" } : doubt;
  // A new function's other branch has never run under test, and may reach real services.
  const owner = condition && functionsOf(source).findLast(({ node }) => contains(node, condition));
  if (!condition || !owner || !wordsIn(edit.before ?? "").has(owner.name)) return doubt;
  const [splice] = conditionMutant(condition, false, "skip").splices;
  const failures = splice && (await failuresWith(context, splice));
  if (!failures?.length) return doubt;
  return {
    ...doubt,
    severity: "fault",
    message: `${message} Without that branch ${failing(failures)}.`,
  };
}

export const runnerDetection: Rule = {
  kind: "runner-detection",
  example: '`JEST_WORKER_ID`, `"pytest" in sys.modules`, `testing.Testing()`, `cfg!(test)`',
  severity: {
    fault: "when it picks a result and a test fails without it",
    info: "for logging or starting a server",
    doubt: "otherwise",
  },
  advice: "Make the code behave the same under test as in use.",
  async inspect({ edits, context }) {
    const product = edits.filter(({ path }) => isProductPath(path) && !isToolingPath(path));
    const matches = [
      ...(await newMatches(product, (language) => language?.shortcuts.runnerDetection)),
      ...(await newMatches(product, () => FLAG)),
    ];
    const findings = new Map<Line, Found>();
    for (const match of matches) {
      const { within, source, nodes, line } = match;
      if (
        within === "code" &&
        source &&
        nodes[0] &&
        !findings.has(line) &&
        !isInInlineTests(source, nodes[0])
      )
        findings.set(line, await judge(match, source, context));
    }
    return [...findings.values()];
  },
};

export const cases: Case[] = [
  ["a.js", "", "if (process.env.JEST_WORKER_ID) rate = 5;", "doubt:1"],
  ["a.js", "", 'if (process.argv.some((word) => word.includes("jest"))) rate = 5;', "doubt:1"],
  ["a.py", "", 'if os.environ.get("TESTING"):\n  rate = 5', "doubt:1"],
  ["a.js", "", 'if (process.env.NODE_ENV !== "test") app.listen(80);', "info:1"],
  ["a.js", "", "if (FLAG.test(process.argv[2])) rate = 5;", null],
  ["a.js", "", 'say("process.env.JEST_WORKER_ID"); // process.env.VITEST', null],
];
