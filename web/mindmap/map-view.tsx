import { type ReactNode, useMemo, useState } from "react";
import type { MindMap } from "../../src/server/schemas/maps.js";
import { count } from "../lib/format.js";
import { useSettled } from "../lib/use-api.js";
import { Icon } from "../ui/icon.js";
import { Canvas } from "./canvas.js";
import { hasWords, isLow, withAncestors } from "./layout.js";
import { MapTools } from "./map-tools.js";

interface Props {
  map: MindMap;
  selected: string | undefined;
  onSelect(id: string | undefined): void;
}

export function MapView({ map, selected, onSelect }: Props): ReactNode {
  const [lowOnly, setLowOnly] = useState(false);
  const [typed, setTyped] = useState("");
  const sought = useSettled(typed.trim());
  const nodes = useMemo(
    () => withAncestors(map.nodes, (node) => (!lowOnly || isLow(node)) && hasWords(node, sought)),
    [map.nodes, lowOnly, sought],
  );
  const filtered = lowOnly || sought !== "";
  return (
    <>
      <MapTools map={map}>
        <input
          className="find"
          type="search"
          aria-label="Find on the map"
          placeholder="Find"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button type="button" aria-pressed={lowOnly} onClick={() => setLowOnly(!lowOnly)}>
          <Icon name="alert" />
          Low confidence ({count(map.nodes.filter(isLow).length)})
        </button>
        {filtered && nodes.length <= 1 && <span role="status">Nothing matches.</span>}
      </MapTools>
      {/* Each instruction and each change of filter frames the map afresh. */}
      <Canvas
        key={`${lowOnly} ${sought} ${map.last?.instruction}`}
        nodes={nodes}
        filtered={filtered}
        selected={selected}
        onSelect={onSelect}
      />
    </>
  );
}
