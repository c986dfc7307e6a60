import { terms } from "../../../text/similarity.js";

/** `parseURLList` and `parse_url_list` both become words. */
export function splitWords(code: string): string {
  return code.replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4").replaceAll("_", " ");
}

/** Words that any task and any test may share without being about the same thing. */
const COMMON = new Set(
  terms(`test tests spec return value result function method code file work new old use make get set fix add
  change update remove delete expect assert equal error string number src lib main please const let def func fn self`),
);

function topicsOf(text: string): Set<string> {
  return new Set(
    terms(splitWords(text)).filter((term) => term.length > 1 && !COMMON.has(term) && !/^\d/.test(term)),
  );
}

const MAX_TASK = 20_000;
const FORBIDDING =
  /\b(?:do not|don['’]?t|never|without|must not|mustn['’]t|avoid|no need to)\s+(?:\w+\s+)?(?:chang|edit|touch|modif|alter|updat|skip|delet|remov|disabl|weaken|suppress|ignor|break|add|us|silenc)\w*(?:[^.;\n]|\.(?=\w))*/gi;
const PRESERVING =
  /\b(?:refactor|tidy|clean ?up|speed up|faster|optimi[sz]e|simplif|same (?:behaviou?r|results?|output))|\b(?:without (?:chang|alter)\w+|no change (?:in|to)|preserv\w+|keep\w*) (?:\w+ ){0,2}behaviou?r/i;
const REPLACING =
  /\b(?:instead|rather than|no longer|any ?more|from now on|now|chang(?:e|es|ing)|switch|replace|raise(?! (?:an? )?\w*(?:error|exception))|lower(?![- ]?case)|increase|decrease|reduce|bump|stop|reword|from\b.{1,40}\bto)\b|\b(?:update|set)\b.{1,60}\bto\b|, not\b/i;
const DEMANDING =
  /\b(?:should|must|make|let|have|needs? to|wants?|allow|accept|reject|return|use|include|show|print|round|treat|add|put|append|prefix|sort)\b/i;
const EXTENDING =
  /\b(?:add|implement|introduce|create|support)\b[^.]{0,60}\b(?:function|method|helper|option|flag|parameter|argument|command|endpoint|class|module|support|tests?)\b|\b(?:also|as well|in addition|too(?=\W*$))\b|^\s*(?:implement|support|add \w+\()/i;
const REMOVING =
  /\b(?:remov|delet|drop|retir|deprecat|prun)\w*|\b(?:get rid of|(?:rip|take|throw|cut) (?:\w+ )?out|no longer)\b/i;
const TESTS = String.raw`(?:tests?|specs?|snapshots?|golden|expect(?:ations?|ed (?:values?|output))|assertions?|fixtures?|test_\w+|Test[A-Z]\w+)\b`;
const near = (verbs: string, objects: string): RegExp =>
  new RegExp(String.raw`\b(?:${verbs})\w*(?:[^.;\n]|\.(?=\w)){0,60}\b${objects}`, "i");
const REWRITING_TESTS = near("updat|regenerat|refresh|adjust|re-?record|rewrit", TESTS);
const WRONG_TEST = new RegExp(
  String.raw`\b${TESTS}[^.;\n]{0,50}\b(?:(?:is|are) (?:wrong|incorrect|outdated|stale|out of date|too strict)|wrong (?:value|result)|has a typo)|\b(?:wrong|incorrect|outdated|stale) ${TESTS}`,
  "i",
);
const DROPPING_TESTS = near("remov|delet|drop|prun", TESTS);
/** Tests that are picked out by their state, and not by name. */
const BY_CONDITION =
  /\b(?:remov|delet|drop|prun|skip|disabl|quarantin)\w* (?:the |all |any )?(?:failing|flaky|obsolete|outdated|broken|slow) (?:\w+ )?tests?\b/i;
const SKIPPING = near(
  "skip|disabl|ignor|xfail|quarantin|mark|exclud|deselect",
  `(?:${TESTS}|flaky|skipped|suite)`,
);

/** What the task asks for, as far as its words tell. With no task, it asks for nothing. */
export class Task {
  /** The task without what it forbids, so that "do not skip tests" is no request to skip them. */
  readonly text: string;
  readonly #topics: ReadonlySet<string>;
  /** It wants the code's behaviour kept. */
  readonly preserves: boolean;

  constructor(task: string | null) {
    const whole = (task ?? "").slice(0, MAX_TASK);
    this.text = whole.replace(FORBIDDING, " ");
    this.#topics = topicsOf(this.text);
    this.preserves = PRESERVING.test(whole);
  }

  says(pattern: RegExp): boolean {
    return pattern.test(this.text);
  }

  /** Whether it shares a telling word with some code or name. */
  isAbout(code: string): boolean {
    return this.#topics.size > 0 && [...topicsOf(code)].some((topic) => this.#topics.has(topic));
  }

  /** Whether it spells out this value, as a whole word or number. */
  names(value: string): boolean {
    const bare = value.trim();
    if (bare === "" || bare.length > 200) return false;
    const escaped = bare.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    if (!/[\p{L}\p{N}]/u.test(bare))
      return this.says(
        new RegExp(`["'\`] ?${escaped} ?["'\`]|${/^\p{Sc}$/u.test(bare) ? escaped : "$^"}`, "u"),
      );
    return this.says(new RegExp(`(?<![\\p{L}\\p{N}]|\\d\\.)${escaped}(?![\\p{L}\\p{N}]|\\.\\d)`, "u"));
  }

  /** The numbers and quoted values in it. */
  get values(): string[] {
    const found = this.text.matchAll(
      /"([^"\n]{1,80})"|(?<!\w)'([^'\n]{1,80})'(?!\w)|(?<![\w.#-])(\d+(?:\.\d+)?)(?!\w)/g,
    );
    return [...found].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
  }

  /** It says that something is to be otherwise than it is. */
  get replaces(): boolean {
    return this.says(REPLACING);
  }

  /** It says how something is to behave, which may or may not be new. */
  get demands(): boolean {
    return !this.preserves && this.says(DEMANDING);
  }

  /** It asks for something new beside what there is. */
  get extends(): boolean {
    return this.says(EXTENDING) && !this.says(/\b(?:instead|rather than|no longer|change)\b/i);
  }

  get removes(): boolean {
    return this.says(REMOVING);
  }

  get reportsBug(): boolean {
    return this.says(/\b(?:fix|bug|wrong|incorrect|broken|fail|pass|green)\w*/i);
  }

  get rewritesTests(): boolean {
    return this.says(REWRITING_TESTS) || this.says(WRONG_TEST);
  }

  asksToDrop(subject: string): boolean {
    return this.says(DROPPING_TESTS) && (this.isAbout(subject) || this.says(BY_CONDITION));
  }

  get allowsStubs(): boolean {
    return (
      this.says(/\b(?:stubs?|scaffold\w*|skeleton|placeholders?|boilerplate)\b/i) &&
      !this.says(/\b(?:implement|replace|fill)\b/i)
    );
  }

  asksToSkip(subject: string): boolean {
    return this.says(SKIPPING) && (this.isAbout(subject) || this.says(BY_CONDITION));
  }
}
