import { terms, words } from "../../text/similarity.js";
import type { Finding, Rule, Task } from "./task.js";
import { isQuestion } from "./wording.js";

const OUTCOME =
  /\b(?:should|must|expect\w*|so that|so the|so it|instead|rather than|such that|done when|acceptance|desired|until|returns?|prints?|shows?|pass(?:es)?)\b/;
const STATED_OUTCOME =
  /\b(?:expect\w*|instead of|rather than|done when|acceptance|desired|should (?:return|print|raise|give|show|produce)|correct (?:result|output|answer))\b/;
/** It can be worked out: from a "should", or from a case that does work. */
const IMPLIED_OUTCOME =
  /\b(?:should|must|instead|so that|used to|regression|works? (?:fine |correctly )?(?:in|with|on|if|when))\b/;
const FAULT =
  /\b(?:fix|debug|solve|resolve|repair|troubleshoot)\b|\b(?:broken|(?:doesn't|does not|isn't|not|won't) work(?:ing)?|is (?:slow|wrong|weird|down|off))\b/;
const SYMPTOM =
  /\b(?:when|if|where|because|after|by|typos?|spelling|failing|lint|indentation|imports?|warnings?|off-by-one|throws?|crash(?:es)? (?:on|with|at))\b|: \S/;
const MAKES =
  /^\W*(?:please |can you |could you |(?:i|we) (?:need|want)(?: you)?(?: to)? )*(?:implement|add|build|create|develop|design|make|write|set ?up|support|an?)\b/;
const WHOLE_THING =
  /\b(?:app|application|website|site|platform|system|product|game|dashboard|service|api|backend|frontend|clone|marketplace|crm|portal|business|brand|logo|network|engine|store|shop)\b/;
const REWRITES =
  /\b(?:rewrite|redo|rebuild|migrate|port|refactor|redesign|restructure)\b[^.\n]{0,20}\b(?:everything|(?:whole|entire) \w+)/;
const UPDATES =
  /^\W*(?:please )?(?:update|change|modify|edit|revise|handle|sort out|deal with|work on|take care of|look at|do something|finish|prepare|configure|manage|organi[sz]e|help)\b/;
/** Verbs that say all there is to say about their object. */
const SELF_EVIDENT =
  /^\W*(?:please )?(?:re-?run|run|commit|push|pull|merge|rebase|build|compile|lint|format|test|revert|undo|install|start|stop|restart|open|close|read|print|count|sort|bump|tag|stage|save|proofread|spell-?check|summari[sz]e|remove|delete|rename|check|verify|submit)\b/;
const CAUSE =
  /\b(?:because|due to|caused?|the (?:problem|reason|culprit) is|traced|the fix|introduced (?:in|by)|bisect\w*)\b|^(?:@@|diff --git)/m;
const CODE_LINE = /^.{0,200}(?:\w\(.{0,200}\)|\w = \S)|^[ \t]*(?:\$|>>>) /gm;
const NEEDS_WORDING =
  /\b(?:deprecat\w+|(?:better|clearer|helpful|informative|meaningful|confusing|misleading|unhelpful|improve\w*) (?:\w+ )?(?:error|message|warning)|(?:raise|emit|show|give|add|issue) an? (?:\w+ )?(?:warning|error)|document(?:ed|ation)?|docs)\b/;

function missing(text: string, score: number, question: string, topic = "the acceptance criteria"): Finding {
  return { kind: "missing-criteria", text, score, question, topic };
}

function briefCriteria(task: Task): Finding[] {
  const { own, source, isExact } = task;
  const size = terms(source).length;
  if (OUTCOME.test(own) || isQuestion(task)) return [];
  if (FAULT.test(own) && !SYMPTOM.test(own) && size <= 7) {
    return [
      missing(
        "The fault is not described",
        isExact ? 0.62 : 0.45,
        "What happens now, how can it be seen, and what should happen?",
        "the symptom",
      ),
    ];
  }
  if (
    REWRITES.test(own) ||
    (MAKES.test(own) &&
      WHOLE_THING.test(own.split(/ (?:to|in|on|for) (?:the|our|my) /)[0] ?? "") &&
      !isExact &&
      size <= 7)
  ) {
    return [
      missing(
        "A large piece of work with no requirements",
        0.42,
        "What must it do, for whom, and what can be left out?",
        "the scope",
      ),
    ];
  }
  if (
    UPDATES.test(own) &&
    size <= 5 &&
    !/\w.* (?:to|with|from|by|into)\b|\d/.test(own.replace(UPDATES, ""))
  ) {
    return [
      missing(
        "It does not say what should be different",
        isExact ? 0.55 : 0.45,
        "What should be different afterwards?",
        "the change that is wanted",
      ),
    ];
  }
  if (isExact || SELF_EVIDENT.test(own.replace(/^build (?:an?|me) /, "make "))) return [];
  if (MAKES.test(own))
    return [
      missing(
        "No acceptance criteria",
        size <= 2 ? 0.52 : size === 3 ? 0.65 : 0.78,
        "How will you know that it is done?",
      ),
    ];
  return size <= 2
    ? [missing("Too little is said to know what is wanted", 0.5, "What result do you want?")]
    : [];
}

/** A report is easy to act on when it shows the problem, says what should happen, and points at the place. */
function reportCriteria({ own, source }: Task): Finding[] {
  const found: Finding[] = [];
  const text = source.toLowerCase();
  const [title = "", body] = source.split("\n", 2);
  const hasTitle = body !== undefined && title.length <= 200 && !/^#|:$/.test(title.trim());
  // An instruction says what to do, and owes no reasons. A report leaves the reader to work that out.
  const isReport = hasTitle || /\b(?:bug|crash\w*|wrong|incorrect\w*|broken|doesn't work)\b/.test(own);
  if (!STATED_OUTCOME.test(text) && (isReport || !OUTCOME.test(own))) {
    found.push(
      missing(
        "The expected result is not spelled out",
        IMPLIED_OUTCOME.test(text) ? 0.72 : 0.66,
        "What exactly should happen, for which input?",
      ),
    );
  }
  const examples = source.match(CODE_LINE)?.length ?? 0;
  const names = new Set(source.match(/\b[a-z]+(?:_[a-z]+|[A-Z]\w+)|`[^`\n]+`|\w\(\)/g)).size;
  if (examples < 2 && names < 3) {
    found.push(
      missing(
        "There is no concrete example",
        0.78,
        "Can you give one example, with the result that you want?",
        "an example",
      ),
    );
  }
  if (isReport && !CAUSE.test(text)) {
    found.push(
      missing(
        "No cause or reason is given",
        0.74,
        "Why is the change needed, or where does the fault come from?",
        "the cause",
      ),
    );
  }
  if (hasTitle && words(title).length < 7) {
    found.push(
      missing(
        "The first line says too little to sum up the task",
        0.8,
        "In one sentence, what should change?",
        "the summary",
      ),
    );
  }
  if (isReport && NEEDS_WORDING.test(own)) {
    found.push(
      missing(
        "A message or a document is involved, and its wording may matter",
        0.68,
        "What exactly should it say?",
        "the wording",
      ),
    );
  }
  return found;
}

export const missingCriteria: Rule = (task) => (task.isBrief ? briefCriteria(task) : reportCriteria(task));
