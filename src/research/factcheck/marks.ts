import type { Link } from "../documents/paragraph.js";

export type Reference = Link["target"] | { author: string; year?: number };

/** A citation in a paragraph. */
export interface Mark {
  start: number;
  end: number;
  references: Reference[];
  /** `aside` can be lifted out of its sentence, `name` stands for the work in it, and `words` is a link on its own words. */
  form: "aside" | "name" | "words";
  /** "Apollo (1969)" has the shape of a citation, and is one only if there is such a work. */
  unsure?: boolean;
}

const NAME = String.raw`(?:(?:van|von|de|der|den|del|di|da|la|le) ){0,2}\p{Lu}[\p{L}\p{M}'’-]{1,30}`;
const OTHERS = String.raw`(?: et al\.?| and colleagues|(?:, ${NAME}){1,4},? (?:and|&) ${NAME}| (?:and|&) ${NAME})`;
const YEAR = String.raw`(?:1[6-9]|20)\d\d`;
const OPENER =
  /^(?:However|Recently|Moreover|Later|Similarly|Also|First|Finally|Thus|Here|Indeed|Notably|Earlier)$/;
const NARRATIVE = new RegExp(
  String.raw`(?<![\p{L}\d-])(?<author>${NAME})(?:(?<others>${OTHERS})?(?:['’]s)? [([](?<year>${YEAR})[a-z]?(?:[,:][^()[\]]{0,20})?[)\]]| et al\.?(?:,? (?<bare>${YEAR})[a-z]?\b)?)`,
  "gu",
);
const IN_PARENTHESES = new RegExp(
  String.raw`^(?:(?:see|also|e\.g\.|cf\.|in),? )*(?<author>${NAME}(?: ${NAME}){0,3})${OTHERS}?,? (?<years>${YEAR}[a-z]?(?:, ${YEAR}[a-z]?){0,5})(?:[,:].{0,25})?$`,
  "u",
);
const MONTH =
  /^(?:(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Sept|Nov|Dec)ember|October|Spring|Summer|Autumn|Fall|Winter)$/;
const KEY = /(?<![\p{L}\d.])@([\p{L}\d_](?:[\p{L}\d_]|[:./+-](?=[\p{L}\d_])){0,100})/gu;
const CROSS_REFERENCE = /^(?:fig|tbl|sec|eq|lst)[:-]/;
const NUMBERS = /^[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2}){0,30}(?=$|, pp?\.)/;
const REPORTS =
  /^ (?:\p{Ll}+ly )?(?:\p{Ll}+ed|found|show|find|report|argue|wrote|say|said|propose|introduce|note|describe|present)s?\b/u;

/** Each number of `2, 4–6`. */
export function numbersOf(list: string): string[] {
  return list.split(/[,;]/).flatMap((part) => {
    const [from = 0, to = from] = (part.match(/\d+/g) ?? []).map(Number);
    return Array.from({ length: Math.min(50, to - from + 1) }, (_, step) => String(from + step));
  });
}

function keysIn(text: string): Reference[] {
  return [...text.matchAll(KEY)].flatMap(([, key = ""]) => (CROSS_REFERENCE.test(key) ? [] : { key }));
}

function inBrackets(inner: string, isSquare: boolean): Reference[] {
  const numbers = isSquare ? NUMBERS.exec(inner)?.[0] : undefined;
  if (numbers) return numbersOf(numbers).map((number) => ({ number }));
  if (inner.includes("@")) return keysIn(inner);
  return inner.split(/ ?; ?/).flatMap((part): Reference[] => {
    const { author, years = "" } = IN_PARENTHESES.exec(part)?.groups ?? {};
    if (/^(?:https?:\/\/|doi:)\S+$/.test(part)) return [{ url: part }];
    return author && !MONTH.test(author)
      ? years.split(", ").map((year) => ({ author, year: Number.parseInt(year, 10) }))
      : [];
  });
}

/** The citations that are typed as text, in order: `[4]`, `[@key]`, `@key`, `(Lo et al., 2020)`, `Lo (2020)` and bare addresses. */
function typedMarks(text: string): Mark[] {
  const span = ({ index, 0: whole }: RegExpExecArray): { start: number; end: number } => ({
    start: index,
    end: index + whole.length,
  });
  const bracketed = [...text.matchAll(/\[([^[\]]{1,400})\]|\(([^()]{1,400})\)/g)].map(
    (match): Mark => ({
      ...span(match),
      form: "aside",
      references: inBrackets(match[1] ?? match[2] ?? "", match[1] !== undefined),
    }),
  );
  const named = [...text.matchAll(NARRATIVE)].map((match): Mark => {
    const { author = "", others = "", year, bare } = match.groups ?? {};
    const [, second] = OPENER.test(author) ? (/^, ([^, ]+)/.exec(others) ?? []) : [];
    const { start, end } = span(match);
    const unsure =
      !match[0].includes("et al") &&
      !REPORTS.test(text.slice(end, end + 40)) &&
      !/according to $/i.test(text.slice(Math.max(0, start - 13), start));
    const references = [{ author: second ?? author, year: Number(year ?? bare) || undefined }];
    return { start: second ? start + author.length + 2 : start, end, form: "name", references, unsure };
  });
  const keyed = [...text.matchAll(KEY)].map(
    (match): Mark => ({
      ...span(match),
      form: "name",
      references: keysIn(match[0]),
      unsure: !/\d/.test(match[0]),
    }),
  );
  const addresses = [...text.matchAll(/https?:\/\/\S*[^\s.,;:)\]>]/g)].map(
    (match): Mark => ({ ...span(match), form: "aside", references: [{ url: match[0] }] }),
  );
  const marks: Mark[] = [];
  for (const mark of [...bracketed, ...named, ...keyed, ...addresses].sort((a, b) => a.start - b.start)) {
    if (mark.references.length > 0 && mark.start >= (marks.at(-1)?.end ?? 0)) marks.push(mark);
  }
  return marks;
}

/** A paragraph's citations. Where a link lies over a typed one, it adds its target to that. */
export function marksIn(text: string, links: readonly Link[]): Mark[] {
  const marks = typedMarks(text);
  for (const { start, end, target } of links) {
    if ("url" in target && /^(?:mailto:|tel:|$)/.test(target.url)) continue;
    const under = marks.find((mark) => mark.form !== "words" && mark.start < end && start < mark.end);
    const own = text.slice(start, end).trim();
    // "([source](…))" and "[1](…)" are only there to be clicked.
    const wrapped = /[([]/.test(text.charAt(start - 1)) && /^[)\]]/.test(text.slice(end, end + 1)) ? 1 : 0;
    const isLabel = wrapped === 1 || /^(?:\d{0,3}|source|link|ref|pdf)$/i.test(own);
    if (under) Object.assign(under, { unsure: false, references: [target, ...under.references] });
    else
      marks.push({
        start: start - wrapped,
        end: end + wrapped,
        form: isLabel ? "aside" : "words",
        references: [target],
      });
  }
  return marks.sort((a, b) => a.start - b.start);
}
