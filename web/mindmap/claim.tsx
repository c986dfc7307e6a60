import type { ReactNode } from "react";
import type { Claim } from "../../src/server/schemas/knowledge.js";
import { CitationLink, Marked } from "../documents/reader.js";
import { percent, plural } from "../lib/format.js";
import { Badge, Bar, lookOf } from "../ui/badge.js";
import { Facts, keyed, Section } from "../ui/parts.js";
import { inPageWords } from "./advice.js";

const PARTS = { strength: "Source strength", consensus: "Consensus", specificity: "Specificity" } as const;
const STANCES = {
  supported: "Supports",
  contradicted: "Contradicts",
  unsupported: "Settles nothing",
} as const;

function Citation({ citation }: { citation: Claim["citations"][number] }): ReactNode {
  const { passage, quote, stance, title, source, retracted, also = [] } = citation;
  const shown = passage.includes(quote) ? passage : quote;
  const quotes = [quote, ...also.map((other) => other.quote)];
  return (
    <li className="card citation">
      <div className="spread">
        <CitationLink citation={citation} />
        <Badge state={stance}>{STANCES[stance]}</Badge>
      </div>
      {[shown, ...quotes.filter((each) => !shown.includes(each))].map((text) => (
        <blockquote key={text}>
          <Marked text={text} quotes={quotes} tone={lookOf(stance).tone} />
        </blockquote>
      ))}
      <Facts
        items={[
          retracted && <Badge state="bad">Retracted</Badge>,
          !title.startsWith(source.replace(/…$/, "")) && title,
          `strength ${citation.strength}`,
        ]}
      />
    </li>
  );
}

export function Citations({ citations }: Pick<Claim, "citations">): ReactNode {
  if (citations.length === 0) return null;
  return (
    <Section title="Sources" aside={plural(citations.length, "passage")}>
      <ul className="stack">
        {keyed(citations).map(([key, citation]) => (
          <Citation key={key} citation={citation} />
        ))}
      </ul>
    </Section>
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
        <p className="muted">{inPageWords(claim.reason)}</p>
      </Section>
      <Citations citations={claim.citations} />
    </>
  );
}
