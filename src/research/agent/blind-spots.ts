import { basename } from "node:path";
import { knownFiles } from "../kb/files.js";
import type { Kb } from "../kb/open.js";
import { canJudge } from "../scoring/claim.js";
import { listed } from "../wording.js";

/** Sentences that name what is in the knowledge base and yet could not be searched. An answer may be there. */
export async function blindSpots({ context, id }: Kb): Promise<string[]> {
  const others = await context.db.all<{ doc: string; language: string }>(
    "SELECT doc, language FROM kb_documents WHERE kb = ? AND language NOT IN ('eng', 'und') ORDER BY doc",
    [id],
  );
  const foreign = others
    .filter(({ language }) => !canJudge(context, language))
    .map(({ doc }) => basename(doc));
  const unread = (await knownFiles(context.db, id, "with-problems"))
    // Pictures and the like were never documents, and were listed when they were added.
    .filter((file) => file.hash !== "")
    .map(({ path, problems }) => {
      const pages = problems.flatMap((problem) => problem.pages ?? []).map(String);
      return pages.length > 0
        ? `${basename(path)} (page${pages.length > 1 ? "s" : ""} ${listed(pages)})`
        : basename(path);
    });
  return [
    ...(foreign.length > 0
      ? [
          `Not searched, being in another language: ${listed(foreign, 5)} (\`credence models pull --multilingual\` reads them).`,
        ]
      : []),
    ...(unread.length > 0 ? [`Could not be read in full: ${listed(unread, 5)}.`] : []),
  ];
}
