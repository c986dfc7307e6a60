import type { ReactNode } from "react";
import type { Answer } from "../../src/server/schemas/maps.js";
import { CitationLink } from "../documents/reader.js";
import { Badge } from "../ui/badge.js";
import { keyed } from "../ui/parts.js";

const STATUSES = {
  answered: ["good", "Answered"],
  partial: ["stopped", "In part, or perhaps"],
  unanswered: ["gap", "No answer"],
} as const;

export function AnswerBadge({ status }: Pick<Answer, "status">): ReactNode {
  const [state, label] = STATUSES[status];
  return <Badge state={state}>{label}</Badge>;
}

/** A question's answer with its source. A comparison is a table, in which each cell leads to its claim. */
export function AnswerCard({
  answer,
  onSelect,
  children,
}: {
  answer: Answer;
  onSelect(node: string): void;
  children?: ReactNode;
}): ReactNode {
  const { question, status, text, phrase, citation, sides, points } = answer;
  const link = (claim: string | undefined, label: string): ReactNode =>
    claim && (
      <button type="button" className="link source" onClick={() => onSelect(claim)}>
        {label}
      </button>
    );
  const at = phrase ? text.indexOf(phrase) : -1;
  return (
    <div className="card citation answer">
      <div className="spread">
        <strong>{question}</strong>
        <AnswerBadge status={status} />
      </div>
      <p className="text said">
        {phrase && at !== -1 ? (
          <>
            {text.slice(0, at)}
            <strong>{phrase}</strong>
            {text.slice(at + phrase.length)}
          </>
        ) : (
          text
        )}
      </p>
      {citation && <CitationLink citation={citation} />}
      {sides.length === 0 &&
        !citation &&
        points.map(({ name, items }) => (
          <div key={name}>
            <strong>{name}</strong>
            <ul className="bullets">
              {items.map(({ claim, text: said, source }) => (
                <li key={claim}>
                  {said} {link(claim, source)}
                </li>
              ))}
            </ul>
          </div>
        ))}
      {sides.length > 0 && points.length > 0 && (
        <table>
          <thead>
            <tr>
              <td />
              {keyed(sides).map(([key, side]) => (
                <th key={key} scope="col">
                  {side}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map(({ name, items }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {keyed(sides).map(([key, side]) => {
                  const item = items.find((each) => each.side === side);
                  return (
                    <td key={key}>
                      {item?.text ?? "Not found"} {item && link(item.claim, item.source)}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {children}
    </div>
  );
}
