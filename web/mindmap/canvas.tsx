import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { MapNode } from "../../src/server/schemas/maps.js";
import { Icon, type IconName } from "../ui/icon.js";
import { attachCamera, type Camera } from "./camera.js";
import { layOut, linksOf, type Placed } from "./layout.js";
import { NodeCard } from "./node-card.js";

/** A larger map opens with its branches folded. */
const OPEN_NODES = 150;
/** The first view is never smaller than this, so that it can be read. */
const READABLE = 0.75;

interface Props {
  nodes: readonly MapNode[];
  /** A filtered map opens unfolded, whatever its size. */
  filtered: boolean;
  selected: string | undefined;
  onSelect(id: string | undefined): void;
}

function branches(nodes: readonly MapNode[]): Set<string> {
  return new Set(nodes.flatMap(({ parent }) => (parent === null || parent === nodes[0]?.id ? [] : parent)));
}

function ancestors(nodes: readonly MapNode[], id: string | undefined): Set<string> {
  const found = new Set<string>();
  for (const node of nodes.toReversed())
    if (node.parent && (node.id === id || found.has(node.id))) found.add(node.parent);
  return found;
}

export function Canvas({ nodes, filtered, selected, onSelect }: Props): ReactNode {
  const [closed, setClosed] = useState(() =>
    nodes.length > OPEN_NODES && !filtered ? branches(nodes) : new Set<string>(),
  );
  // The way to the selected node is always open.
  const blocked = useMemo(
    () => JSON.stringify([...ancestors(nodes, selected)].filter((id) => closed.has(id))),
    [nodes, selected, closed],
  );
  const { placed, bounds } = useMemo(() => {
    const folded = new Set(closed);
    for (const id of JSON.parse(blocked)) folded.delete(id);
    return layOut(nodes, folded);
  }, [nodes, closed, blocked]);
  const links = useMemo(() => linksOf(placed), [placed]);
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera>(undefined);
  /** Where the node that was just folded stood. It is kept there while the rest moves around it. */
  const anchor = useRef<Placed>(undefined);
  const find = (id: string | undefined): Placed | undefined => placed.find((item) => item.node.id === id);
  const current = find(selected);

  const frameMap = useEffectEvent(() => camera.current?.fit(bounds, READABLE, placed[0]));
  const revealSelected = useEffectEvent(() => current && camera.current?.reveal(current));
  useLayoutEffect(() => {
    if (!frame.current || !world.current) return undefined;
    camera.current = attachCamera(frame.current, world.current);
    frameMap();
    return camera.current.detach;
  }, []);
  useLayoutEffect(() => {
    const before = anchor.current;
    const after = placed.find((item) => item.node.id === before?.node.id);
    if (before && after) camera.current?.shift(0, before.y - after.y);
    anchor.current = undefined;
  }, [placed]);
  useLayoutEffect(() => {
    if (selected) revealSelected();
  }, [selected]);

  function toggle(item: Placed): void {
    const next = new Set(closed);
    if (item.folded) next.delete(item.node.id);
    else next.add(item.node.id);
    if (ancestors(nodes, selected).has(item.node.id)) onSelect(item.node.id);
    anchor.current = item;
    setClosed(next);
  }
  function onClick({ target }: MouseEvent): void {
    const item = find((target as Element).closest<HTMLElement>("[data-node]")?.dataset.node);
    if (item && (target as Element).closest(".fold")) toggle(item);
    else onSelect(item?.node.id);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = (by: number): void =>
      onSelect(current ? (placed[placed.indexOf(current) + by] ?? current).node.id : nodes[0]?.id);
    const keys: Record<string, () => void> = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowRight: () => (current?.folded ? toggle(current) : step(current?.children ? 1 : 0)),
      ArrowLeft: () =>
        current?.children && !current.folded
          ? toggle(current)
          : onSelect((current?.parent ?? current)?.node.id),
      Escape: () => onSelect(undefined),
      "+": () => camera.current?.zoomBy(1.25),
      "-": () => camera.current?.zoomBy(0.8),
    };
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  }
  const anyFolded = placed.some((item) => item.folded);
  function foldAll(): void {
    anchor.current = placed[0];
    onSelect(undefined);
    setClosed(anyFolded ? new Set() : branches(nodes));
  }
  const tool = (label: string, icon: IconName, act: () => void): ReactNode => (
    <button type="button" className="quiet" aria-label={label} title={label} onClick={act}>
      <Icon name={icon} />
    </button>
  );

  return (
    <div className="canvas">
      <div
        ref={frame}
        className="frame"
        role="tree"
        aria-label="Mindmap"
        aria-activedescendant={current && `node-${current.node.id}`}
        tabIndex={0}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <div ref={world} className="world">
          <svg width={1} height={1} aria-hidden="true">
            <path d={links} />
          </svg>
          {placed.map((item) => (
            <NodeCard key={item.node.id} item={item} selected={item === current} />
          ))}
        </div>
      </div>
      <div className="card tools">
        {tool("Zoom in", "plus", () => camera.current?.zoomBy(1.25))}
        {tool("Zoom out", "dash", () => camera.current?.zoomBy(0.8))}
        {tool("Fit the map", "fit", () => camera.current?.fit(bounds))}
        {tool(anyFolded ? "Unfold all" : "Fold all", anyFolded ? "right" : "left", foldAll)}
      </div>
    </div>
  );
}
