import { isStopWord, stem, words } from "../../text/similarity.js";

/** Which way a sentence points, as far as English words alone can tell. */
export interface Polarity {
  terms: Set<string>;
  /** For each negation, the terms that it governs. */
  denials: string[][];
  /** The terms next to a word for "more", and to one for "less". Undefined when there is no such word. */
  up?: string[];
  down?: string[];
}

function stems(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/).map(stem));
}

const UP =
  stems(`accelerate amplify augment encourage heavier boost elevate elevated enhance exacerbate expand expansion faster gain greater
  grew grow growing heighten high higher highest improve increase induce larger lengthen longer more potentiate prolong
  promote raise rise risen rising rose stimulate strengthen stronger upregulate upregulation`);
const DOWN =
  stems(`abolish abrogate alleviate attenuate block curb cut dampen decline decrease delay diminish disrupt
  downregulate downregulation drop fall fallen fell fewer harm halt hinder impair impede inhibit less lessen limit low lower lowest
  mitigate prevent protect reduce reduction repress restrict shorten shorter shrank shrink slow slower smaller suppress weaken
  weaker worsen`);
const NEGATIONS = new Set(
  `cannot fail failed fails false ineffective insignificant insufficient lack lacked lacks neither never no none nor not
  nothing unable unaffected unaltered unchanged unlikely unnecessary unrelated dispensable`.split(/\s+/),
);
const OPPOSITES =
  `better:worse best:worst early:late earlier:later common:rare positive:negative safe:dangerous safe:harmful
  beneficial:harmful beneficial:detrimental warm:cool warmer:colder hot:cold majority:minority strong:weak easy:hard
  easier:harder cheap:expensive fast:slow success:failure similar:different same:different present:absent maximum:minimum
  permanent:temporary young:old sensitive:resistant susceptible:resistant activate:inhibit activate:inactivate
  good:poor good:bad large:small long:short above:below agree:disagree accept:reject advance:retreat natural:artificial
  positive:inverse abundant:scarce overestimate:underestimate superior:inferior always:rarely often:rarely outperform:underperform benefit:harm help:hurt`
    .split(/\s+/)
    .map((pair) => pair.split(":").map(stem));
const PREFIX = /^(?:un|non|in|im|ir|dis|de|anti)(?=\p{L}{5})/u;
/** Words that a negation can govern to say "nothing happened", whatever the claim's own verb is. */
const FRAMING =
  stems(`affect associate association benefit change correlate differ difference effect evidence impact
  influence relationship significant significantly`);
const SCOPE = 4;
const CLAUSE_BREAK = /;|\b(?:but|whereas|while|although|though|however|yet|despite)\b/i;
const NOT_DENIALS =
  /\b(?:not (?:only|just|merely)|or not|no (?:doubt|matter)|false (?=positive|negative)|(?:more|less) than)/gi;

export function polarityOf(text: string): Polarity {
  const polarity: Polarity = { terms: new Set(), denials: [] };
  const plain = text
    .replace(/n['’]t\b/gi, " not")
    .replace(NOT_DENIALS, " ")
    .replace(/\b(?:independent(?:ly)? of|regardless of)\b/gi, "not $&");
  for (const phrase of plain.split(CLAUSE_BREAK).flatMap((clause) => clause.split(/, /))) {
    const tokens = words(phrase).filter(
      (word) => NEGATIONS.has(word) || !isStopWord(word) || word === "more",
    );
    const terms = tokens.map(stem);
    tokens.forEach((word, at) => {
      const term = terms[at] as string;
      if (NEGATIONS.has(word)) {
        // "X was unchanged" denies what came before it, and "does not change X" what comes after.
        polarity.denials.push(terms.slice(word.length > 7 ? Math.max(0, at - 2) : at + 1, at + 1 + SCOPE));
        return;
      }
      polarity.terms.add(term);
      const way = UP.has(term) ? "up" : DOWN.has(term) ? "down" : undefined;
      if (!way) return;
      polarity[way] ??= [];
      polarity[way].push(...terms.slice(at + 1 < terms.length ? at + 1 : Math.max(0, at - 2), at + 3));
    });
  }
  return polarity;
}

export function isDirection(term: string): boolean {
  return UP.has(term) || DOWN.has(term);
}

/** The clauses of a sentence that speak to a claim, so that "A rose, but B did not" is not read as denying A. */
export function clausesAbout(sentence: string, weigh: (clause: string) => number): string {
  const clauses = sentence.split(CLAUSE_BREAK).map((text) => ({ text, weight: weigh(text) }));
  const best = Math.max(...clauses.map((clause) => clause.weight));
  return clauses.flatMap(({ text, weight }) => (weight >= best * 0.6 ? [text] : [])).join("; ");
}

/** The terms of `a` whose opposite `b` has in their place. */
function opposedTerms(a: Set<string>, b: Set<string>): string[] {
  const bare = (term: string): string => term.replace(PREFIX, "").replace(/^hyper/, "hypo");
  const others = [...b].filter((term) => !a.has(term));
  const areOpposite = (x: string, y: string): boolean =>
    bare(x) === y || bare(y) === x || OPPOSITES.some((pair) => pair.includes(x) && pair.includes(y));
  return [...a].filter((term) => !b.has(term) && others.some((other) => areOpposite(term, other)));
}

export interface Clash {
  /** One denies what the other affirms, or says up where the other says down. */
  clashes: boolean;
  /** The very words that they clash over, as "memory" in "improves memory" and "impairs memory". Often none. */
  over: string[];
  /** Both name the same direction. */
  sameWay: boolean;
  /** Terms of the claim that the evidence answers with an opposite or a like direction. */
  answered: string[];
}

export function clashOf(claim: Polarity, evidence: Polarity): Clash {
  const governsShared = (side: Polarity, other: Polarity): number =>
    Math.max(0, ...side.denials.map((scope) => scope.filter((term) => other.terms.has(term)).length));
  const claimDenies = claim.denials.length > 0;
  const evidenceDenies =
    governsShared(evidence, claim) > 0 ||
    evidence.denials.flat().some((term) => FRAMING.has(term) || isDirection(term));
  const meet = (a: string[] = [], b: string[] = []): boolean => a.some((term) => b.includes(term));
  const agreeing = meet(claim.up, evidence.up) || meet(claim.down, evidence.down);
  const reversed = !agreeing && (meet(claim.up, evidence.down) || meet(claim.down, evidence.up));
  const oneWayEach = !claim.up !== !claim.down && !evidence.up !== !evidence.down;
  const opposites = opposedTerms(claim.terms, evidence.terms);
  const turned = reversed || (oneWayEach && !claim.up !== !evidence.up) || opposites.length > 0;
  const denied = claimDenies !== evidenceDenies;
  const sameWay =
    Boolean(claim.up || claim.down) && (!claim.up || !!evidence.up) && (!claim.down || !!evidence.down);
  const [denier, other] = claimDenies ? [claim, evidence] : [evidence, claim];
  // Only a negation that sits right on a shared word, as in "did not improve memory", is aimed at the other side.
  const aimed = denier.denials.find(([first = ""]) => other.terms.has(first) || FRAMING.has(first)) ?? [];
  const moved = (side: Polarity): string[] => side.up ?? side.down ?? [];
  const over = denied ? (turned ? [] : aimed) : reversed && oneWayEach && !claimDenies ? moved(claim) : [];
  return {
    // "Does not raise" against "lowers" is no clash, but "raises" against "does not lower" is no support either.
    clashes: claimDenies ? denied && !turned : denied || turned,
    over: over.filter((term) => claim.terms.has(term) && evidence.terms.has(term)),
    sameWay: sameWay && !turned,
    answered: [...opposites, ...(evidence.up || evidence.down ? [...claim.terms].filter(isDirection) : [])],
  };
}
