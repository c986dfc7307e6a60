import { LINTERS, TASK_TOOLS, TEST_TOOLS, TYPE_CHECKERS } from "../runners/spoken-names.js";
import type { Sentence } from "../text/sentences.js";
import type { Prose } from "./prose.js";
import type { StatedClaim } from "./types.js";

const MAX_SENTENCE = 1500;
const WORTH_READING =
  /pass|green|succe|clean|without (?:any )?(?:errors|fail|issues)|compiles|builds|\bno (?:\w+ )?(?:errors|failures|warnings)|build (?:works|is)/g;

const HAS_SUBJECT = new RegExp(
  `test|spec|suite|\\bci\\b|\\d|all|everything|buil|compil|type|lint|${TEST_TOOLS}|${TYPE_CHECKERS}|${LINTERS}`,
);

/** The words between a subject and its verb. They may name other checks, but may not start another clause. */
const GAP =
  "(?:(?! (?:and(?! (?:the )?(?:build|lint|tests|type))|but|so|that|which|to|because|when|if) )[^.;!?]){0,70}?";
const TESTS = String.raw`\b(?:tests?|specs?|test[- ]?(?:suites?|cases?)|suites?|${TEST_TOOLS}|ci|(?<=\ball (?:the |\d{1,4} )?)(?:checks|packages))\b`;
/** "Passes" as in "succeeds", and not as in "passes the value on". */
const PASS = String.raw`(?:\bpass(?:es|ed|ing)?\b(?! (?:an?|the|it|its|them|this|these|to|into|through|around|over|down|along(?! with)|none|null|§)(?:\b|§)|[-/])|\bgreen\b|\bsucceed(?:s|ed)?\b|\b(?:ran|runs?|completed?s?|(?:is|are|was|were)) (?:successful(?:ly)?|clean(?:ly)?|without (?:any )?(?:errors|failures|issues))\b)`;
const FINE = String.raw`(?:${PASS}|\bclean\b|\bworks\b|\b(?:is|was) (?:ok|fine|working)\b|\bsuccessful\b|\bno (?:errors|issues|warnings|problems)\b)`;

const CLAIMS: readonly (readonly [StatedClaim["kind"], RegExp])[] = [
  [
    "tests",
    new RegExp(
      `${TESTS}${GAP}${PASS}|\\b\\d+(?: ?/ ?\\d+| of \\d+)? (?:are |now )?pass(?:ed|ing)?\\b(?! (?:an?|the|to|as|§))|\\bpass(?:es|ed|ing) (?:all|every|the (?:full|whole|entire))\\b[^.;]{0,30}${TESTS}|\\b(?:everything|all) (?:is |now |are )?(?:passes|passing|pass\\b|green)|\\bno test failures`,
    ),
  ],
  [
    "build",
    new RegExp(
      `(?:(?<!\\b(?:to|i|we|will|can) )\\bbuild\\b(?! (?:an?|the|up|on|dir\\w*|scripts?|files?|tests?)\\b)|\\bcompilation\\b|\\btype[- ]?check(?:s|ing|er)?\\b|\\b(?:${TYPE_CHECKERS})\\b)${GAP}${FINE}|\\b(?:compiles|builds|compiled|built|type-?checks) (?:cleanly|successfully|fine|ok\\b|now\\b|without (?:any )?(?:errors|warnings|issues))|\\b(?:it|code|project|everything) (?:now |still |all )?(?:compiles|builds)(?=[.,!;]|$| and )|\\bno (?:type|build|compil\\w+|typescript) errors`,
    ),
  ],
  [
    "lint",
    new RegExp(
      `\\b(?:lint(?:ing|ers?)?|${LINTERS})\\b${GAP}${FINE}|\\bno lint(?:ing|er)? (?:errors|warnings|issues)`,
    ),
  ],
];

const TOOL = new RegExp(`^(?:${TYPE_CHECKERS}|${LINTERS})\\b`);
const TYPECHECK = new RegExp(`^(?:no )?(?:type|${TYPE_CHECKERS})`);

/** A wish, a plan, a condition, a guess or a denial, anywhere in the clause up to the verb. */
const NOT_ASSERTED =
  /\b(?:should|will|would|could|might|may|must|can|if|once|until|unless|whether|when|why|how|let|let's|needs?|want|hope\w*|expect\w*|think|believe|assum\w+|probably|likely|maybe|seems?|appears?|ensure|ensuring|sure|so that|not|no|never|none|neither|cannot|unable|previously|earlier|originally|before|used to|(?:was|were) passing|claim\w*|said|goal|task|asked|after (?:the |all )?(?:tests|build))\b|n't\b|'ll\b|\bto (?:make|get|see|check|verify|confirm|pass|keep|have)\b|\b(?:verify|confirm|check|checking|verifying|confirming|making|getting)(?: that| the| all)\b/;
const FORMERLY_FAILING =
  /\b(?:(?:previously|formerly|originally) )?failing tests?(?= (?:is |are )?now)|\btests? that (?:was|were) failing/;
const ABOUT_THE_PAST =
  /^[^.;,]{0,25}\b(?:before|previously|earlier|on (?:main|master)|without (?:my|the|this) (?:fix|change|patch)|if|once|unless|only when)\b/;
const CLAUSE_START = /;|[:,] (?=\S)| [—–-]+ |—|\b(?:but|and|so) (?!that\b)|\(/g;
/** A condition or a plan covers the clauses after it too. */
const OPENS_CONDITION =
  /^\W*(?:if|once|when|until|assuming|before|(?:now |next,? |then |first,? )?(?:let me|let's|i'll|i will|i need|i should|please|run|make sure|ensure|verify|confirm))\b/;

const WHOLE_SUITE = new RegExp(
  String.raw`(?:^|[^\w\s§'-]|\b(?:all|the|every|and|so|that|now|but|ran|with)|\d) ?(?:(?:of|the|my|our|your|existing|full|whole|entire|unit|project's|\d[\d,]*) )*(?:tests|specs|test[- ]?(?:suite|cases)|suite|(?<=every )test|checks|${TEST_TOOLS}|ci)\b(?! (?:in|for|across|from|under|of|on|that|i|related|covering)\b| ?\((?!\d))`,
);
const PART_OF_SUITE =
  /\b(?:other|remaining|except|apart from|aside from|besides|both|most|some|only)\b|[1-9]\d* (?:\w+ )?(?:fail|error)|\bbut\b.*\bfail/;
const TEST_COUNT =
  /(?<![\w.#§-])(\d[\d,]{0,8})(?: ?(?:\/|of|out of) ?(\d[\d,]{0,8}))?(?= (?:(?:[a-z§_-]+ ){0,3}(?:tests?|specs?)\b|pass))/g;

const COMMAND = new RegExp(String.raw`§+|\b(?:${TASK_TOOLS}) (?:run )?test\b`, "g");
const RUNS_ALL = new RegExp(
  String.raw`^(?:\w+ (?:run |-m )?)?(?:--)?(?:test(?::(?:ci|all))?|${TEST_TOOLS})(?: run| \./\.\.\.)?(?: -\w+)*$`,
);
const RUNS_SOME = new RegExp(
  String.raw`^(?:.* )?(?:test\S*|${TEST_TOOLS}) |^(?:test_|Test[A-Z])[\w/]+$|^\w+ run test:\w+$`,
);
const RUNS_CHECK = new RegExp(
  String.raw`^(?:\w+ (?:run )?)?(build|typecheck|lint|${TYPE_CHECKERS}|${LINTERS})\b`,
);

/** Inline code is blanked out, but "`npm test` passes" is about the tests. */
function withCommandsNamed(prose: Prose, { text, start }: Sentence): string {
  return text.replace(COMMAND, (span, offset: number) => {
    const code = prose.source.slice(start + offset + 1, start + offset + span.length - 1);
    if (!span.startsWith("§") || RUNS_ALL.test(code)) return "the tests";
    return RUNS_SOME.test(code) ? "that test" : (RUNS_CHECK.exec(code)?.[1] ?? "§");
  });
}

/** False where the words that matched are part of a wish, a plan, a condition or a denial. */
export function isStated(text: string, match: RegExpExecArray): boolean {
  const before = text.slice(0, match.index);
  const clause = before.slice([...before.matchAll(CLAUSE_START)].at(-1)?.index ?? 0);
  const statement =
    clause + match[0].replace(/\bno (?:\w+ )?(?:errors|issues|warnings|problems|failures)/, "");
  const after = text.slice(match.index + match[0].length);
  return (
    !NOT_ASSERTED.test(statement) &&
    !OPENS_CONDITION.test(text) &&
    !ABOUT_THE_PAST.test(after) &&
    !/\bfail/.test(match[0].replace("no test failures", ""))
  );
}

function describeTests(text: string): Pick<StatedClaim, "all" | "count"> {
  const counts = [...text.matchAll(TEST_COUNT)].filter(
    ({ index }) =>
      !/^[^,;]{0,25}\b(?:fail|skip)/.test(text.slice(index).split(" pass")[0] ?? "") &&
      !/\b(?:added|wrote|new|including(?: all| the)?) $/.test(text.slice(0, index)),
  );
  const [, passed, total = passed] = counts[0] ?? [];
  const unnamed =
    !/test|spec|suite/.test(text) && !text.includes("§") && /\ball\b|everything|\d ?\/ ?\d/.test(text);
  // "12 tests pass" speaks of twelve, and not of all there are.
  const isCounted = passed !== undefined && !/\ball\b|everything|suite|\d ?(?:\/|of) ?\d/.test(text);
  const all =
    !isCounted && (unnamed || WHOLE_SUITE.test(text)) && !PART_OF_SUITE.test(text) && passed === total;
  const isOne = new Set(counts.map((count) => count[1])).size === 1;
  return passed && isOne ? { all, count: Number(passed.replaceAll(",", "")) } : { all };
}

/** Claims that tests, the build or the linter pass. */
export function checkClaimsIn(prose: Prose): StatedClaim[] {
  const sentences = new Set(
    Array.from(prose.own.matchAll(WORTH_READING), ({ index }) => prose.sentenceAt(index)),
  );
  return [...sentences].flatMap((sentence) => {
    if (sentence.text.length > MAX_SENTENCE || sentence.text.endsWith("?") || /^\W*\[ \]/.test(sentence.text))
      return [];
    if (!HAS_SUBJECT.test(sentence.text) && !/(?:§ |§\W+)(?:\w+ )?(?:pass|succe|is|are)/.test(sentence.text))
      return [];
    const text = withCommandsNamed(prose, sentence)
      .replaceAll("*", "")
      .replace(FORMERLY_FAILING, "that test")
      .replace(/\bi can confirm (?:that )?/, "");
    return CLAIMS.flatMap(([kind, pattern]) => {
      const match = pattern.exec(text);
      if (!match || !isStated(text, match)) return [];
      const quote = prose.quoteAt(sentence.start + Math.min(match.index, sentence.text.length - 1));
      if (kind === "tests") return { kind, text: quote, ...describeTests(text) };
      const tool = TOOL.exec(match[0])?.[0];
      const isTypecheck = kind === "build" && TYPECHECK.test(match[0]);
      return { kind, text: quote, ...(isTypecheck && { typecheck: true }), ...(tool && { tool }) };
    });
  });
}
