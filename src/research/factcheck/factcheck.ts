import { hash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { CredenceError } from "../../platform/errors.js";
import { checkpoint, judgingLevel, type ResearchContext, report } from "../context.js";
import { loadCatalog } from "../documents/catalog.js";
import { cleanText } from "../input.js";
import { knownFiles } from "../kb/files.js";
import { type Kb, openKb, requireKb } from "../kb/open.js";
import { listSources } from "../kb/references.js";
import { listed } from "../wording.js";
import { judgeSentence } from "./check-sentence.js";
import { readCitations } from "./citations.js";
import { readDraft } from "./draft.js";
import { readDraftFile } from "./draft-file.js";
import { type Rewording, withRewordings } from "./rewordings.js";
import { type DraftSentence, sentencesOf, statesSomething, withSubject } from "./sentences.js";
import type { CheckedSentence, Draft, DraftClaim, FactCheck } from "./types.js";
import { indexWorks, type Works } from "./works.js";

type Pending = DraftSentence & Pick<DraftClaim, "line" | "place">;

export interface DraftFile {
  kb?: string;
  /** Its ending tells the format. */
  name: string;
  bytes: Uint8Array;
  /** Set for a draft on disk: files to read in place of those that it names. An upload must not name this machine's files. */
  bibliographies?: readonly string[];
  rewordings?: readonly Rewording[];
  /** Sentences that need no new check. With `only`, no other is checked outside that paragraph. */
  earlier?: { claims: readonly DraftClaim[]; only?: number };
}

async function openFilled(context: ResearchContext, name?: string): Promise<Kb> {
  await requireKb(context.db, name);
  const kb = await openKb(context, name);
  if (kb.passages > 0) return kb;
  throw new CredenceError(
    "bad-input",
    `The knowledge base "${kb.name}" is empty. Add the draft's sources with \`credence kb add PATH\`.`,
    { inPage: "There is nothing to check it against. Add the draft's sources under Documents." },
  );
}

async function claimsIn({ paragraphs }: Draft, works: Works, signal?: AbortSignal): Promise<Pending[]> {
  const { isBody, citedIn } = readCitations(paragraphs, works);
  const pending: Pending[] = [];
  for (const [index, paragraph] of paragraphs.entries()) {
    let before: string | undefined;
    for (const sentence of isBody(paragraph) ? sentencesOf(paragraph, citedIn(paragraph)) : []) {
      await setImmediate();
      signal?.throwIfAborted();
      const { start, end } = sentence;
      const [, line = 1] =
        paragraph.lines.findLast(([offset]) => offset <= start) ?? paragraph.lines[0] ?? [];
      before = withSubject(sentence.statement, before);
      if (statesSomething(sentence, paragraph.role))
        pending.push({ ...sentence, statement: before, line, place: { paragraph: index, start, end } });
    }
  }
  return pending;
}

async function bibliographiesOf(
  { name, bibliographies }: DraftFile,
  { bibliographies: named }: Draft,
): Promise<string[]> {
  if (bibliographies?.length !== 0) return bibliographies?.map((file) => resolve(file)) ?? [];
  const files =
    named.length > 0 ? named : (await readdir(dirname(name))).filter((file) => /\.bib$/i.test(file));
  return files.map((file) => resolve(dirname(name), file));
}

function keyOf({ text, cites, place }: Pick<Pending, "text" | "cites" | "place">): string {
  return JSON.stringify([place.paragraph, text, cites]);
}

/** Checks each sentence of a draft against the knowledge base. If it is cancelled, it resolves to those that were checked. */
export async function factcheckContent(context: ResearchContext, options: DraftFile): Promise<FactCheck> {
  const { name, bytes, earlier } = options;
  report(context, "Librarian", `Reading ${basename(name)}`);
  const draft = withRewordings(await readDraft(name, bytes, context.signal), options.rewordings ?? []);
  if (draft.paragraphs.length === 0 && draft.warnings.length === 0)
    throw new CredenceError("bad-input", `${name} holds no text. Check that it is the file that you meant.`);
  const kb = await openFilled(context, options.kb);
  const catalog = await loadCatalog(await bibliographiesOf(options, draft));
  // A draft that was added along with its sources would bear itself out.
  const own = hash("sha256", bytes, "base64");
  const except = [
    name,
    ...(await knownFiles(context.db, kb.id)).flatMap((file) => (file.hash === own ? file.path : [])),
  ];
  const sources = (await listSources(context, options)).filter(({ doc }) => !except.includes(doc));
  const pending = await claimsIn(draft, indexWorks(sources, catalog, name), context.signal);
  const absent = new Set(
    pending.flatMap(({ cites }) => cites.flatMap(({ name, docs }) => (docs.length > 0 ? [] : name))),
  );
  const warnings = [
    ...draft.warnings,
    ...catalog.problems.map(({ path, reason }) => (reason.includes(path) ? reason : `${path}: ${reason}`)),
  ];
  if (absent.size > 0)
    warnings.push(
      `Cited, but not in the knowledge base: ${listed([...absent], 10)}. Add each with \`credence kb add\`.`,
    );
  if (pending.length === 0) warnings.push("No sentence of it states something that could be checked.");
  if (!context.local)
    warnings.push(
      "Level 1 only matches words, so it confirms little that is reworded. To check by meaning, run `credence models pull`.",
    );
  const known = new Map(earlier?.claims.map((claim) => [keyOf(claim), claim]));
  const judged = pending.map((sentence): DraftClaim | undefined => {
    const { line, place, statement, text } = sentence;
    // "It" takes its subject from the sentence before, which may be the one that was reworded.
    const leans = place.paragraph === earlier?.only && statement.split(" ", 1)[0] !== text.split(" ", 1)[0];
    const claim = leans ? undefined : known.get(keyOf(sentence));
    return claim && { ...claim, line, place };
  });
  const result = (): FactCheck => {
    const claims = judged.filter((claim) => claim !== undefined);
    return {
      file: name,
      kb: kb.name,
      level: judgingLevel(context),
      claims,
      flagged: claims.filter(({ verdict }) => verdict !== "supported").length,
      unchecked: pending.length - claims.length,
      paragraphs: draft.paragraphs.map(({ role, text }) => ({ role, text })),
      warnings,
    };
  };
  let reportedAt = 0;
  try {
    for (const [at, { line, place, ...sentence }] of pending.entries()) {
      if (judged[at] || place.paragraph !== (earlier?.only ?? place.paragraph)) continue;
      await checkpoint(context, result);
      if (Date.now() - reportedAt > 500) {
        report(
          context,
          "Librarian",
          `Checking sentence ${at + 1} of ${pending.length}`,
          null,
          at / pending.length,
        );
        reportedAt = Date.now();
      }
      judged[at] = { line, ...(await judgeSentence(kb, sentence, except)), place };
    }
  } catch (error) {
    if (!context.signal?.aborted) throw error;
  }
  return result();
}

export async function factcheck(
  context: ResearchContext,
  options: { kb?: string; path: string; bibliographies?: readonly string[] },
): Promise<FactCheck> {
  const { kb, path, bibliographies = [] } = options;
  return factcheckContent(context, { kb, bibliographies, ...(await readDraftFile(path)) });
}

/**
 * Checks one sentence again, as after an edit. Its citations are read from its text. Links and numbers mean
 * nothing outside their draft, so `docs` can say what it cites, and `draft` which document not to count.
 */
export async function checkSentence(
  context: ResearchContext,
  options: { kb?: string; text: string; docs?: readonly string[]; draft?: string },
): Promise<CheckedSentence> {
  const text = cleanText(options.text, "sentence");
  const kb = await openFilled(context, options.kb);
  const sources = await listSources(context, { kb: options.kb });
  const { citedIn } = readCitations([], indexWorks(sources, await loadCatalog([]), options.draft ?? ""));
  // A cell is taken whole, and not cut into sentences.
  const [sentence] = sentencesOf({ text, role: "cell" }, citedIn({ text, links: [] }));
  const given = options.docs?.map((name) => ({
    name,
    docs: sources.some(({ doc }) => doc === name) ? [name] : [],
  }));
  const checked = { text, statement: sentence?.statement || text, cites: given ?? sentence?.cites ?? [] };
  return judgeSentence(kb, checked, options.draft ? [options.draft] : []);
}
