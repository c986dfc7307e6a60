import type { ReactNode } from "react";
import type { MapNode, MindMap } from "../../src/server/schemas/maps.js";
import type { RequestOptions } from "../lib/api.js";
import { words } from "../lib/format.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Icon } from "../ui/icon.js";
import { Bullets, Problem } from "../ui/parts.js";
import { inPageWords } from "./advice.js";
import { AnswerCard } from "./answer.js";
import { changeMap } from "./change.js";
import { ClaimDetail } from "./claim.js";
import { GAP_KINDS } from "./node-card.js";
import { NodeEditing } from "./node-editing.js";
import { answerOf, ownNodes } from "./questions.js";

interface Props {
  map: MindMap;
  node: MapNode;
  onSelect(id: string | undefined): void;
}

const RESPONSES = { soften: "Soften", sources: "Add sources", counter: "Counter-claim" } as const;

export function NodePanel({ map, node, onSelect }: Props): ReactNode {
  const { busy, error, run } = useAction();
  const [mayWork, mayJudge] = [useMay("work"), useMay("judge")];
  const { claim, gap } = node;
  const act = (label: string, verb: string[], options?: RequestOptions): ReactNode => (
    <button
      key={label}
      type="button"
      aria-busy={busy}
      onClick={() =>
        run(async () =>
          onSelect((await changeMap(map.name, ["nodes", node.id, ...verb], options)).node?.id ?? node.id),
        )
      }
    >
      {label}
    </button>
  );
  return (
    <>
      <header className="stack">
        <div className="spread">
          {claim ? (
            <p className="chips">
              <span className={`claim-score ${lookOf(claim.band).tone}`}>{claim.score}</span>
              <Badge state={claim.band} />
              {claim.stance !== "supported" && <Badge state={claim.stance} />}
            </p>
          ) : (
            <span className="muted">
              {gap ? `Gap: ${GAP_KINDS[gap.kind].toLowerCase()}` : words(node.kind)}
            </span>
          )}
          <button
            type="button"
            className="quiet"
            aria-label="Close the details"
            onClick={() => onSelect(undefined)}
          >
            <Icon name="cross" />
          </button>
        </div>
        <h2 className="text">{node.text}</h2>
        {claim && mayWork && (
          <div className="buttons">
            {Object.entries(RESPONSES).map(([verb, label]) => act(label, [verb]))}
            {node.unreviewed && mayJudge && act("Mark reviewed", ["review"])}
          </div>
        )}
        {mayWork && (
          <div className="buttons">
            <NodeEditing map={map} node={node} onSelect={onSelect} />
            {node.parent !== null && act("Delete", [], { method: "DELETE" })}
          </div>
        )}
        <Problem error={error} />
      </header>
      {node.kind === "question" && (
        <AnswerCard
          answer={answerOf(node, ownNodes(map.nodes, node).filter((each) => each.claim).length)}
          onSelect={onSelect}
        />
      )}
      {gap && <p>{inPageWords(gap.reason)}</p>}
      {gap && <Bullets items={gap.suggestions.map(inPageWords)} />}
      {claim && <ClaimDetail claim={claim} />}
    </>
  );
}
