import { hash } from "node:crypto";
import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { CredenceError } from "../../platform/errors.js";
import { unreadable } from "../../platform/files.js";
import { judgingLevel, type ResearchContext, report } from "../context.js";
import { loadCatalog } from "../documents/catalog.js";
import { cleanText } from "../input.js";
import { knownFiles } from "../kb/files.js";
import { type Kb, openKb, requireKb } from "../kb/open.js";
import { listSources } from "../kb/references.js";
import { listed } from "../wording.js";
import { judgeSentence } from "./check-sentence.js";
import { readCitations } from "./citations.js";
import { MAX_DRAFT_BYTES, readDraft } from "./draft.js";
import { type DraftSentence, sentencesOf, statesSomething, withSubject } from "./sentences.js";
import type { CheckedSentence, Draft, DraftClaim, FactCheck } from "./types.js";
import { indexWorks, type Works } from "./works.js";

type Pending = DraftSentence & Pick<DraftClaim, "line" | "place">;

async function openFilled(context: ResearchContext, name?: string): Promise<Kb> {
  await requireKb(context.db, name);
  const kb = await openKb(context, name);
  if (kb.passages > 0) return kb;
  throw new CredenceError(
    "bad-input",
    `The knowledge base "${kb.name}" is empty. Add the draft's sources with \`credence kb add PATH\`.`,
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

/** `bibliographiesOf` gives the paths to read for a draft. An upload has none, and must not name this machine's files. */
async function check(
  context: ResearchContext,
  options: { kb?: string; name: string; bytes: Uint8Array },
  bibliographiesOf: (draft: Draft) => Promise<string[]>,
): Promise<FactCheck> {
  const { name, bytes } = options;
  const draft = await readDraft(name, bytes, context.signal);
  if (draft.paragraphs.length === 0 && draft.warnings.length === 0)
    throw new CredenceError("bad-input", `${name} holds no text. Check that it is the file that you meant.`);
  const kb = await openFilled(context, options.kb);
  const catalog = await loadCatalog(await bibliographiesOf(draft));
  // A draft that was added along with its sources would bear itself out.
  const own = hash("sha256", bytes, "base64");
  const except = [
    name,
    ...(await knownFiles(context.db, kb.id)).flatMap((file) => (file.hash === own ? file.path : [])),
  ];
  const sources = (await listSources(context, options)).filter(({ doc }) => !except.includes(doc));
  const pending = await claimsIn(draft, indexWorks(sources, catalog, name), context.signal);
  const claims: DraftClaim[] = [];
  let reportedAt = 0;
  try {
    for (const { line, place, ...sentence } of pending) {
      await setImmediate();
      context.signal?.throwIfAborted();
      if (Date.now() - reportedAt > 500) {
        report(context, "Librarian", `Checking sentence ${claims.length + 1} of ${pending.length}`);
        reportedAt = Date.now();
      }
      claims.push({ line, ...(await judgeSentence(kb, sentence, except)), place });
    }
  } catch (error) {
    if (!context.signal?.aborted) throw error;
  }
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
}

/** Checks each sentence of a draft against the knowledge base. If it is cancelled, it resolves to those that were checked. */
export async function factcheck(
  context: ResearchContext,
  options: { kb?: string; path: string; bibliographies?: readonly string[] },
): Promise<FactCheck> {
  const name = resolve(options.path);
  let bytes: Uint8Array;
  try {
    if ((await stat(name)).size > MAX_DRAFT_BYTES)
      throw new CredenceError(
        "file-too-large",
        `${options.path} is larger than the limit of 64 MB. Check it a chapter at a time.`,
      );
    bytes = await readFile(name);
  } catch (cause) {
    throw unreadable(options.path, cause);
  }
  return check(context, { kb: options.kb, name, bytes }, async ({ bibliographies: named }) => {
    if (options.bibliographies?.length) return options.bibliographies.map((file) => resolve(file));
    const files =
      named.length > 0 ? named : (await readdir(dirname(name))).filter((file) => /\.bib$/i.test(file));
    return files.map((file) => resolve(dirname(name), file));
  });
}

/** The same for an upload. The ending of `name` tells its format. */
export function factcheckContent(
  context: ResearchContext,
  options: { kb?: string; name: string; bytes: Uint8Array },
): Promise<FactCheck> {
  return check(context, options, async () => []);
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
