import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import type { DocumentText } from "../../src/server/schemas/knowledge.js";
import { pathOf } from "../lib/api.js";
import { markQuotes } from "../lib/marks.js";
import { useApi } from "../lib/use-api.js";
import { usePlace } from "../mindmap/place.js";
import { Dialog } from "../ui/dialog.js";
import { Await, Facts, keyed } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";

/** A document, and where a citation has them, the words to open it at. */
interface Target {
  doc: string;
  title: string;
  quote?: string;
  page?: number | null;
  also?: readonly { quote: string }[];
}

/** Enough of a quote to find it by, and little enough for an address. */
const FINDING_CHARS = 300;

export function Marked({
  text,
  quotes,
  tone,
}: {
  text: string;
  quotes: readonly string[];
  tone: string;
}): ReactNode {
  const labels = quotes.map((quote) => ({ quote }));
  return markQuotes(text, labels).pieces.map(({ at, text: piece, under }) => (
    <Fragment key={at}>{under.length > 0 ? <mark className={tone}>{piece}</mark> : piece}</Fragment>
  ));
}

function Text({
  text,
  target,
  turn,
}: {
  text: DocumentText;
  target: Target;
  turn(offset: number): void;
}): ReactNode {
  const { document, link, passages, offset, total, found } = text;
  const quoted = useRef<HTMLDivElement>(null);
  useEffect(() => {
    (quoted.current?.querySelector("mark") ?? quoted.current)?.scrollIntoView({ block: "center" });
  }, []);
  const also = target.also?.map(({ quote }) => quote) ?? [];
  const end = offset + passages.length;
  const more = (label: string, to: number): ReactNode => (
    <button type="button" onClick={() => turn(to)}>
      {label}
    </button>
  );
  return (
    <div className="reader">
      <Facts
        items={[
          document.source !== document.title && document.source,
          document.venue,
          document.retracted && "Retracted",
          target.page && `quoted from page ${target.page}`,
          link && (
            <a href={link} target="_blank" rel="noreferrer">
              On the web
            </a>
          ),
        ]}
      />
      {target.quote && found === null && (
        <p className="notice warn">The quote no longer stands in this document.</p>
      )}
      <Sheet label="The document's text">
        {offset > 0 && more("Earlier text", Math.max(0, offset - 200))}
        {keyed(passages).map(([at, { page, section, text: words, isTable }]) => {
          const [before, isQuoted] = [passages[at - 1], offset + at === found];
          return (
            <div key={at} ref={isQuoted ? quoted : undefined}>
              {page !== null && page !== before?.page && <p className="page-mark">Page {page}</p>}
              {section && section !== before?.section && section !== document.title && <h3>{section}</h3>}
              <p className={isTable ? "text cells" : "text"}>
                <Marked
                  text={isTable ? words.replaceAll("\n\n", "\n") : words}
                  quotes={isQuoted ? [target.quote ?? "", ...also] : also}
                  tone="warn"
                />
              </p>
            </div>
          );
        })}
        {end < total && more("Later text", end)}
      </Sheet>
    </div>
  );
}

function Reader({ target, close }: { target: Target; close(): void }): ReactNode {
  const { doc, title, page } = target;
  const [offset, turn] = useState<number>();
  const quote = target.quote && [...target.quote].slice(0, FINDING_CHARS).join("");
  const text = useApi<DocumentText>(
    pathOf(["kbs", usePlace().kb, "text"], { doc, quote, page: page ?? undefined, offset }),
  );
  return (
    <Dialog title={title} onClose={close}>
      <Await of={text}>{(data) => <Text key={data.offset} text={data} target={target} turn={turn} />}</Await>
    </Dialog>
  );
}

/** Opens the document's text, at the quote if there is one. */
export function DocumentLink({ to, children }: { to: Target; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="link source" onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && <Reader target={to} close={() => setOpen(false)} />}
    </>
  );
}

export function CitationLink({ citation }: { citation: Target & { source: string } }): ReactNode {
  return (
    <DocumentLink to={citation}>
      {citation.source}
      {citation.page && `, p. ${citation.page}`}
    </DocumentLink>
  );
}
