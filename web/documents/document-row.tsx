import type { ReactNode } from "react";
import type { KbDocument } from "../../src/server/schemas/knowledge.js";
import { call, pathOf, type RequestOptions } from "../lib/api.js";
import { baseName, plural, words } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { usePlace } from "../mindmap/place.js";
import { Badge } from "../ui/badge.js";
import { FormDialog } from "../ui/dialog.js";
import { Opener } from "../ui/opener.js";
import { Facts, Problem } from "../ui/parts.js";
import { DocumentLink } from "./reader.js";

const KINDS = [
  "review",
  "article",
  "conference-paper",
  "book",
  "thesis",
  "report",
  "preprint",
  "note",
  "web",
];
const RATINGS = ["0: never counts", "1", "2", "3", "4", "5: trust fully"];
const FIELDS = {
  title: "Title",
  authors: "Authors, with ; between them",
  year: "Year",
  venue: "Venue",
  doi: "DOI",
};

async function change(kb: string, doc: string, options: RequestOptions): Promise<void> {
  await call(pathOf(["kbs", kb, "documents"], { doc }), options);
  emit({ type: "reset" });
}

export function RemoveButton({ doc, name }: { doc: string; name: string }): ReactNode {
  const { kb } = usePlace();
  return (
    <Opener label="Remove" needs="judge">
      {(close) => (
        <FormDialog
          title={`Remove ${name}?`}
          verb="Remove it"
          onClose={close}
          onSubmit={() => change(kb, doc, { method: "DELETE" })}
        >
          <p>
            All that was read of it leaves the knowledge base, and the claims that cite it are scored again.
            Your own file is not touched.
          </p>
        </FormDialog>
      )}
    </Opener>
  );
}

function Correct({ document, close }: { document: KbDocument; close(): void }): ReactNode {
  const { kb } = usePlace();
  const shown = (name: string): string => [document[name as keyof KbDocument] ?? ""].flat().join("; ");
  function submit(field: (name: string) => string): Promise<void> {
    const values: Record<string, unknown> = {
      ...Object.fromEntries(["title", "venue", "doi", "kind"].map((name) => [name, field(name) || null])),
      authors: field("authors").split(/\s*;\s*/),
      year: Number(field("year")) || null,
      retracted: field("retracted") === "true",
    };
    // Only what was changed overrules the document and its bibliography.
    const changed = Object.entries(values).filter(([name]) => field(name) !== shown(name));
    const metadata = field("reset") ? null : Object.fromEntries(changed);
    return change(kb, document.doc, { method: "PATCH", body: { metadata } });
  }
  return (
    <FormDialog title="Correct the document's details" verb="Save" onClose={close} onSubmit={submit}>
      {Object.entries(FIELDS).map(([name, label]) => (
        <label key={name}>
          {label}
          <input
            name={name}
            defaultValue={shown(name)}
            {...(name === "year" && { type: "number", min: 1, max: 2999 })}
          />
        </label>
      ))}
      <label>
        Kind
        <select name="kind" defaultValue={document.kind}>
          {[...new Set([document.kind, ...KINDS])].map((kind) => (
            <option key={kind} value={kind}>
              {words(kind)}
            </option>
          ))}
        </select>
      </label>
      <label>
        Standing
        <select name="retracted" defaultValue={shown("retracted")}>
          <option value="false">It stands</option>
          <option value="true">Retracted: it never counts</option>
        </select>
      </label>
      {document.corrected && (
        <label className="chips">
          <input type="checkbox" name="reset" /> Drop all corrections, and go by the document
        </label>
      )}
    </FormDialog>
  );
}

export function DocumentRow({ document }: { document: KbDocument }): ReactNode {
  const { doc, title, source, kind, strength, rating, retracted, unreadablePages } = document;
  const { kb } = usePlace();
  const { error, run } = useAction();
  const rate = (value: string): void =>
    run(() => change(kb, doc, { method: "PATCH", body: { rating: value ? Number(value) : null } }));
  return (
    <li>
      <div className="grow">
        <DocumentLink to={document}>{title}</DocumentLink>
        <Facts
          items={[
            retracted && <Badge state="bad">Retracted</Badge>,
            !title.startsWith(source.replace(/…$/, "")) && source,
            baseName(doc) !== title && baseName(doc),
            kind !== "unknown" && words(kind),
            `strength ${strength}`,
            unreadablePages.length > 0 && plural(unreadablePages.length, "unreadable page"),
          ]}
        />
        <Problem error={error} />
      </div>
      {useMay("judge") && (
        <div className="buttons">
          <select
            aria-label={`Rating of ${title}`}
            value={rating ?? ""}
            onChange={({ target }) => rate(target.value)}
          >
            <option value="">Not rated</option>
            {RATINGS.map((label, value) => (
              <option key={label} value={value}>
                {label}
              </option>
            ))}
          </select>
          <Opener label="Correct details" needs="judge">
            {(close) => <Correct document={document} close={close} />}
          </Opener>
          <RemoveButton doc={doc} name={title} />
        </div>
      )}
    </li>
  );
}
