import { Fragment, type ReactNode } from "react";
import type { Claim } from "../../src/server/schemas/knowledge.js";
import { percent, plural } from "../lib/format.js";
import { markQuotes } from "../lib/marks.js";
import { Badge, Bar, lookOf } from "../ui/badge.js";
import { Facts, keyed, Section } from "../ui/parts.js";

const PARTS = { strength: "Source strength", consensus: "Consensus", specificity: "Specificity" } as const;
const STANCES = {
  supported: "Supports",
  contradicted: "Contradicts",
  unsupported: "Settles nothing",
} as const;

function Citation({ citation }: { citation: Claim["citations"][number] }): ReactNode {
  const { passage, quote, stance, title, source, page, retracted } = citation;
  const { pieces } = markQuotes(passage.includes(quote) ? passage : quote, [citation]);
  return (
    <li className="card citation">
      <div className="spread">
        <strong>{title}</strong>
        <Badge state={stance}>{STANCES[stance]}</Badge>
      </div>
      <blockquote>
        {pieces.map(({ at, text, under }) => (
          <Fragment key={at}>
            {under.length > 0 ? <mark className={lookOf(stance).tone}>{text}</mark> : text}
          </Fragment>
        ))}
      </blockquote>
      <Facts
        items={[
          retracted && <Badge state="bad">Retracted</Badge>,
          source !== title && source,
          page !== null && `page ${page}`,
          `strength ${citation.strength}`,
        ]}
      />
    </li>
  );
}

/** Why a claim has its score: the parts, and each quote in its passage. */
export function ClaimDetail({ claim }: { claim: Claim }): ReactNode {
  return (
    <>
      <Section title="The score's parts" aside={`coverage ${percent(claim.coverage)}`}>
        <dl className="parts">
          {(Object.keys(PARTS) as (keyof typeof PARTS)[]).map((part) => (
            <div key={part}>
              <dt>{PARTS[part]}</dt>
              <dd>
                <Bar share={claim.parts[part] / 100} />
                <span className="figure">{claim.parts[part]}</span>
              </dd>
            </div>
          ))}
        </dl>
        <p className="muted">{claim.reason}</p>
      </Section>
      {claim.citations.length > 0 && (
        <Section title="Sources" aside={plural(claim.citations.length, "passage")}>
          <ul className="stack">
            {keyed(claim.citations).map(([key, citation]) => (
              <Citation key={key} citation={citation} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
