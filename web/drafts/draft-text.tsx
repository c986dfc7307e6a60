import { Fragment, type ReactNode, useEffect, useRef } from "react";
import type { DraftClaim, FactCheck } from "../../src/server/schemas/factcheck.js";
import { Marked } from "../documents/reader.js";
import { keyed } from "../ui/parts.js";
import { VERDICTS, weakParts } from "./verdicts.js";

/** It stays the same when the sentence is reworded. */
export function keyOf({ place }: DraftClaim): string {
  return `${place.paragraph}-${place.start}`;
}

interface Props {
  check: FactCheck;
  selected: DraftClaim | undefined;
  onSelect(claim: DraftClaim): void;
}

/** The draft, with each checked sentence in the colour and the underline of its verdict. */
export function DraftText({ check, selected, onSelect }: Props): ReactNode {
  const byParagraph = check.paragraphs.map((): DraftClaim[] => []);
  for (const claim of check.claims) byParagraph[claim.place.paragraph]?.push(claim);
  const article = useRef<HTMLElement>(null);
  const current = selected && keyOf(selected);
  useEffect(() => {
    if (current) article.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const sentence = (claim: DraftClaim): ReactNode => (
    // biome-ignore lint/a11y/useSemanticElements: a button cannot flow from one line to the next.
    <span
      role="button"
      tabIndex={0}
      className={`sentence ${VERDICTS[claim.verdict].tone}`}
      aria-pressed={claim === selected}
      title={VERDICTS[claim.verdict].words}
      onClick={() => onSelect(claim)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onSelect(claim);
      }}
    >
      <Marked text={claim.text} quotes={weakParts(claim)} tone={VERDICTS[claim.verdict].tone} />
    </span>
  );
  return (
    <article className="draft" ref={article}>
      {keyed(check.paragraphs).map(([index, { role, text }]) => {
        if (role === "title" || role === "heading") return <h3 key={index}>{text}</h3>;
        const claims = byParagraph[index] ?? [];
        return (
          <p key={index} className={`is-${role}`}>
            {claims.map((claim, at) => (
              <Fragment key={claim.place.start}>
                {text.slice(claims[at - 1]?.place.end ?? 0, claim.place.start)}
                {sentence(claim)}
              </Fragment>
            ))}
            {text.slice(claims.at(-1)?.place.end ?? 0)}
          </p>
        );
      })}
    </article>
  );
}
