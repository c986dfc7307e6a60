import { splitSentences } from "../../text/sentences.js";
import type { Paragraph } from "../documents/paragraph.js";
import { isFiniteVerb, tagWords } from "../scoring/grammar.js";
import { capitalised } from "../wording.js";
import type { Citing } from "./citations.js";
import type { Cited } from "./types.js";

export interface DraftSentence {
  /** As it is written. */
  text: string;
  start: number;
  end: number;
  /** What it says, without its citations and its "Lo (2020) showed that". */
  statement: string;
  cites: Cited[];
}

/** Stands for a work that the sentence names. No text has it. */
const WORK = "\ue000";
const WORKS = `${WORK}(?:(?:,|;|,? and) ${WORK})*`;
const SAYS =
  "(?:show|shown|found|find|report|argue|note|observe|demonstrate|conclude|claim|suggest|state|estimate|write|wrote|say|said|point|establish|confirm)(?:e?[ds])?(?: out)?";
const FRAMES = [
  new RegExp(
    `^(?:[^,${WORK}]{0,30}, )?(?:(?:A|The|Recent) (?:\\w+ )?\\w+ (?:by|of|in) )?${WORKS} (?:ha(?:s|ve) )?(?:also |\\w+ly )?${SAYS} that,? `,
  ),
  new RegExp(
    `(?:^|,? )\\(?(?:according to|following|as \\w+ (?:in|by)|see(?: also)?|cf\\.) ${WORKS}\\)?,?`,
    "gi",
  ),
  new RegExp(`(?:^|,? )as ${WORKS} ${SAYS},?|^In ${WORKS},`, "gi"),
];
const LEAD =
  /^(?:(?:however|moreover|furthermore|in addition|finally|thus|therefore|indeed|notably|for (?:example|instance)|in (?:contrast|fact|short)),|note that) /i;
const PART = "(?:section|chapter|paper|essay|post|report|draft|review|article|thesis|note|document|survey)";
/** About the draft itself, or the writer's own wish or taste. No source could bear it out. */
const ASIDE = new RegExp(
  `^(?:(?:In |Throughout )?(?:this|the (?:next|following|last|previous)|the (?:rest|remainder) of (?:this|the)) ${PART},? (?:we |I |will |is (?:organi[sz]ed|structured)|(?:describ|review|discuss|present|summari[sz]|cover|explain|outlin|introduc|compar|look|survey|examin|turn))` +
    "|(?:Section|Chapter|Table|Figure|Fig\\.|Appendix) \\S+ (?:describ|review|discuss|present|summari[sz]|cover|list|giv|outlin|conclud|shows (?!that))" +
    "|(?:(?:Next|Here|Below|Now|First),? )?(?:we|I) (?:now |next |first |then )?(?:will|shall|turn|begin|start|discuss|describe|review|return|thank|hope|think|believe|feel|wonder|leave)\\b" +
    "|In my (?:view|opinion)|Let(?:['’]s| us)\\b|Thanks?\\b|Please\\b|TODO\\b|FIXME\\b|See\\b|Consider\\b|Keywords:)",
  "i",
);

/** "[4] shows" and "in [4]" use the mark as a name. */
function isName({ form, start, end }: Citing, text: string): boolean {
  if (form !== "aside" || start === end) return form === "name";
  const [before, after] = [text.slice(Math.max(0, start - 16), start), text.slice(end, end + 2)];
  return (
    /\b(?:in|by|of|see|according to|following) $/i.test(before) ||
    (/(?:^|(?<!\bal)[.!?] |\b[Aa]s )$/.test(before) && /^ \p{Ll}/u.test(after))
  );
}

function statementOf(marked: string): string {
  const spaced = marked
    .replace(/\s+/g, " ")
    .replace(/\( ?[,;]? ?\)/g, "")
    .replace(/ (?=[,.;:!?](?!\d))/g, "")
    .replace(/,+(?=[,.])|, (?=\))/g, "")
    .trim();
  const bare = FRAMES.reduce((text, frame) => text.replace(frame, ""), spaced).trim();
  return capitalised(bare.replace(new RegExp(WORKS, "g"), "the authors").replace(LEAD, ""));
}

/** A paragraph's sentences. A citation after a full stop belongs to the sentence before it. */
export function sentencesOf(
  { text, role }: Pick<Paragraph, "text" | "role">,
  citings: readonly Citing[],
): DraftSentence[] {
  const rewrite = (from: number, to: number, fill: (mark: Citing) => string): string => {
    let [result, at] = ["", from];
    for (const mark of citings.filter(
      ({ form, start, end }) => form !== "words" && start >= from && end <= to,
    )) {
      if (mark.start >= at) result += text.slice(at, mark.start) + fill(mark);
      at = Math.max(at, mark.end);
    }
    return result + text.slice(at, to);
  };
  const masked = rewrite(0, text.length, (mark) =>
    (isName(mark, text) ? "Xx" : "").padEnd(mark.end - mark.start, isName(mark, text) ? "x" : " "),
  );
  const spans = role === "cell" ? [{ start: 0, end: text.length }] : splitSentences(masked);
  return spans.map(({ start, end }, index) => {
    const next = spans[index + 1]?.start ?? Infinity;
    const own = citings.filter((mark) => (index === 0 || mark.start >= start) && mark.start < next);
    const last = Math.min(
      text.length,
      Math.max(end, ...own.flatMap((mark) => (mark.form === "words" ? [] : mark.end))),
    );
    const statement = statementOf(rewrite(start, last, (mark) => (isName(mark, text) ? WORK : "")));
    const cites = [
      ...new Map(own.flatMap((mark) => mark.cites).map((cited) => [cited.name, cited])).values(),
    ];
    return { text: text.slice(start, last), start, end: last, statement, cites };
  });
}

/** Whether a sentence states something that a source could bear out. In doubt it does. */
export function statesSomething({ statement, cites }: DraftSentence, role: Paragraph["role"]): boolean {
  const length = statement.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
  if (/\?\W*$/.test(statement) || (length < 3 && !/\p{sc=Han}{5}/u.test(statement))) return false;
  if (cites.length > 0) return true;
  if (role === "cell" || role === "caption" || ASIDE.test(statement)) return false;
  if (statement.endsWith(":")) return /\d/.test(statement) && length > 5;
  const words = tagWords(statement.slice(0, 400));
  const isOrder =
    words[0]?.tags.has("Infinitive") &&
    /^(?:the|an?|this|these|your|it|them|how|what)$/.test(words[1]?.text ?? "");
  return (
    !isOrder &&
    (/[.!。]\W*$/.test(statement) || length > 8 || words.some((_, at) => at > 0 && isFiniteVerb(words, at)))
  );
}

/** "It" and "They" as the name that the sentence before opened with. Without such a name they stay. */
export function withSubject(statement: string, before: string | undefined): string {
  const [, pronoun, owns] =
    /^(It|They)(?= (?!(?:is|was|has been|seems) \w+ (?:that|to)\b))|^(Its|Their)(?= )/.exec(statement) ?? [];
  if (!before || !(pronoun ?? owns)) return statement;
  const words = tagWords(before.slice(0, 400));
  const verb = words.findIndex((_, at) => at > 0 && isFiniteVerb(words, at));
  const subject = verb > 0 && verb <= 4 ? before.slice(0, words[verb - 1]?.end) : "";
  if (!subject || /,|^(?:It|They|This|These|There|We|I|In|On|At|By|The authors)\b/.test(subject))
    return statement;
  return `${subject}${owns ? "'s" : ""}${statement.slice((pronoun ?? owns ?? "").length)}`;
}
