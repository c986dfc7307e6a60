import { memo, type ReactNode } from "react";
import type { MapNode } from "../../src/server/schemas/maps.js";
import { words } from "../lib/format.js";
import { Badge, lookOf } from "../ui/badge.js";
import { AnswerBadge } from "./answer.js";
import type { Placed } from "./layout.js";

export const GAP_KINDS = { "kb-limitation": "Not in your documents", retrievable: "Not found yet" } as const;

export function remarkOn({ claim, counterTo, unreviewed }: MapNode): string {
  const stance = claim?.stance === "supported" ? undefined : claim?.stance;
  return [counterTo && "counter-claim", stance, unreviewed && "to review"].filter(Boolean).join(" · ");
}

export const NodeCard = memo(function NodeCard({
  item,
  selected,
}: {
  item: Placed;
  selected: boolean;
}): ReactNode {
  const { node, x, y, width, height, children, folded } = item;
  const { claim } = node;
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names this as its active descendant.
    <div
      id={`node-${node.id}`}
      data-node={node.id}
      role="treeitem"
      aria-level={item.level}
      aria-selected={selected}
      aria-expanded={children > 0 ? !folded : undefined}
      className={`node is-${node.kind} ${claim ? lookOf(claim.band).tone : "plain"}`}
      style={{ left: x, top: y, width, height }}
    >
      {claim && (
        <span className="label">
          <Badge state={claim.band}>
            {claim.score} {words(claim.band)}
          </Badge>
          {remarkOn(node)}
        </span>
      )}
      {node.kind === "gap" && (
        <span className="label">
          <Badge state="gap" />
          {node.gap && GAP_KINDS[node.gap.kind]}
        </span>
      )}
      <span className="words">{node.text}</span>
      {node.answer && (
        <>
          <span className="label">
            <AnswerBadge status={node.answer.status} />
          </span>
          <span className="words reply">{node.answer.phrase ?? node.answer.text}</span>
        </>
      )}
      {children > 0 && (
        <span className="fold" aria-hidden="true" title={folded ? "Unfold" : "Fold"}>
          {folded ? children : "−"}
        </span>
      )}
    </div>
  );
});
