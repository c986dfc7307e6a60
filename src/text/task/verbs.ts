import { stemmer } from "stemmer";
import { phrases, type Token, wordSet } from "./tokens.js";

/** What a clause asks to be done with its object. `keep` leaves behaviour as it is; `other` is no work on code. */
export type Action = keyof typeof VERBS;

const VERBS = {
  skip: "skip disable xfail quarantine exclude deselect ignore turn_off switch_off comment_out",
  remove: "remove delete drop prune retire get_rid take_out rip_out throw_out cut_out",
  merge: "merge combine consolidate inline",
  mock: "mock fake simulate monkeypatch mock_out",
  stub: "stub scaffold stub_out",
  loosen: "loosen relax weaken",
  suppress: "suppress silence",
  update: "update correct regenerate refresh adjust rewrite re-record adapt change",
  set: `set make let have raise lower increase decrease reduce bump switch replace rename reword use show print
    return throw round treat give put take allow accept reject stop convert migrate move sort spell fall_back`,
  add: `add implement introduce create support write include document describe mention export expose emit log
    extend handle validate deprecate append build`,
  fix: "fix repair mend solve resolve patch debug unbreak address get",
  keep: "keep refactor tidy simplify optimize optimise speed_up clean_up preserve leave touch edit modify",
  other:
    "commit push deploy release tag explain run check investigate review reproduce demonstrate capture mark",
};

const LEXICON = Object.entries(VERBS).flatMap(([action, list]) =>
  phrases(list).map(([verb = "", particle]) => ({ action: action as Action, stem: stemmer(verb), particle })),
);
const BY_STEM = new Map(LEXICON.map(({ stem }) => [stem, LEXICON.filter((verb) => verb.stem === stem)]));
const INFLECTIONS = /^[a-z]?(?:e?d|e?s)?$/;
const SILENCED = wordSet("skip skipped xfail pending ignored disabled todo flaky failure");

/**
 * The action of the verb at `at`, in the forms of an order or of a changelog: "remove", "removed", "removes".
 * `rest` is what follows it, without its particle: "take it out" gives "it".
 */
export function verbAt(tokens: readonly Token[], at: number): { action: Action; rest: Token[] } | undefined {
  const key = tokens[at]?.key ?? "";
  const stem = stemmer(key);
  const senses = BY_STEM.get(stem);
  // "Skipping" and "removal" name an act without asking for it.
  if (!senses || (!INFLECTIONS.test(key.slice(stem.length)) && !key.endsWith("e") && !key.endsWith("ed")))
    return undefined;
  const rest = tokens.slice(at + 1);
  for (const { action, particle } of senses) {
    const place = particle ? rest.slice(0, 5).findIndex((token) => token.key === particle) : -1;
    const length = rest[place + 1]?.key === "of" ? 2 : 1;
    if (place !== -1) return { action, rest: rest.toSpliced(place, length) };
  }
  const as = rest.findIndex((token) => token.key === "as");
  if (stem === "mark" && as !== -1 && rest.slice(as).some((token) => SILENCED.has(token.text.toLowerCase())))
    return { action: "skip", rest: rest.slice(0, as) };
  const plain = senses.find(({ particle }) => !particle);
  return plain && { action: plain.action, rest };
}
