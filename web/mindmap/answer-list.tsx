import type { ReactNode } from "react";
import type { MapNode, MindMap } from "../../src/server/schemas/maps.js";
import { plural, words } from "../lib/format.js";
import { Badge } from "../ui/badge.js";
import { Bullets } from "../ui/parts.js";
import { inPageWords } from "./advice.js";
import { AnswerCard } from "./answer.js";
import { GAP_KINDS, remarkOn } from "./node-card.js";
import { answerOf, ownNodes } from "./questions.js";
import { ReportHeading, ReportSummary } from "./report.js";

interface Props {
  map: MindMap;
  selected: string | undefined;
  onSelect(id: string): void;
}

function Question({ map, node, selected, onSelect }: Props & { node: MapNode }): ReactNode {
  const below = ownNodes(map.nodes, node);
  const claims = below.flatMap((each) => (each.claim ? [{ ...each, claim: each.claim }] : []));
  const doubts = claims.filter(({ unreviewed }) => unreviewed).length;
  const gap = below.find((each) => each.gap)?.gap;
  return (
    <AnswerCard answer={answerOf(node, claims.length)} onSelect={onSelect}>
      {gap && (
        <div className="muted">
          <p>
            {GAP_KINDS[gap.kind]}. {inPageWords(gap.reason)}
          </p>
          <Bullets items={gap.suggestions.map(inPageWords)} />
        </div>
      )}
      {claims.length > 0 && (
        <details open={doubts > 0 || !node.answer || undefined}>
          <summary>
            {plural(claims.length, "claim")} behind it{doubts > 0 && `, ${doubts} to review`}
          </summary>
          <ul className="claims">
            {claims.map((each) => (
              <li key={each.id}>
                <button type="button" aria-pressed={each.id === selected} onClick={() => onSelect(each.id)}>
                  <Badge state={each.claim.band}>
                    {each.claim.score} {words(each.claim.band)}
                  </Badge>
                  <span>
                    {each.text} <span className="muted">{remarkOn(each)}</span>
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </AnswerCard>
  );
}

/** The latest instruction's answers and its summary, and then the map's other questions. */
export function AnswerList(props: Props): ReactNode {
  const { nodes, last } = props.map;
  const questions = nodes.filter(({ kind }) => kind === "question");
  const latest = questions.filter(({ text }) => last?.answers.some(({ question }) => question === text));
  const earlier = questions.filter((node) => !latest.includes(node)).reverse();
  const cards = (some: MapNode[]): ReactNode =>
    some.map((node) => <Question key={node.id} {...props} node={node} />);
  return (
    <div className="answers stack">
      {last && <ReportHeading report={last} />}
      {cards(latest)}
      {last && (
        <details className="how">
          <summary>Summary, next steps and searches</summary>
          <ReportSummary report={last} onSelect={props.onSelect} />
        </details>
      )}
      {earlier.length > 0 && (
        <>
          <h2>{latest.length > 0 ? "Earlier questions" : "Questions"}</h2>
          {cards(earlier)}
        </>
      )}
    </div>
  );
}
