import { type ReactNode, useEffect, useState } from "react";
import type { Kb } from "../../src/server/schemas/knowledge.js";
import type { MapSummary, MindMap } from "../../src/server/schemas/maps.js";
import { pathOf } from "../lib/api.js";
import { count } from "../lib/format.js";
import { go } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { useApi } from "../lib/use-api.js";
import { Icon } from "../ui/icon.js";
import { Opener } from "../ui/opener.js";
import { Await, Problem } from "../ui/parts.js";
import { Options } from "../ui/project-select.js";
import { toast } from "../ui/toast.js";
import { changeMap } from "./change.js";
import { DocumentsDialog } from "./documents.js";
import { isLow } from "./layout.js";
import { ExportDialog, NewMapDialog } from "./map-dialogs.js";
import { Workspace } from "./workspace.js";

function Maps({ id, maps, kbs }: { id: string | undefined; maps: MapSummary[]; kbs: Kb[] }): ReactNode {
  const [lowOnly, setLowOnly] = useState(false);
  /** The knowledge base for a map that does not exist yet. */
  const [chosenKb, chooseKb] = useState<string>();
  const mayWork = useMay("work");
  const name = id ?? maps[0]?.name ?? kbs[0]?.name ?? "default";
  const known = maps.find((each) => each.name === name);
  const kb = known?.kb ?? chosenKb ?? kbs[0]?.name ?? "default";
  const documents = kbs.find((each) => each.name === kb)?.documents ?? 0;
  const { data: map, error } = useApi<MindMap>(known ? pathOf(["maps", name]) : null, {
    on: "map",
    id: name,
  });
  useEffect(() => {
    if (!id) go(["mindmap", name], "replace");
  }, [id, name]);
  const begin = (map: string, base: string): void => {
    chooseKb(base);
    go(["mindmap", map]);
  };
  return (
    <div className="page">
      <header className="toolbar">
        <h1>Mindmap</h1>
        <select aria-label="Map" value={name} onChange={(event) => go(["mindmap", event.target.value])}>
          <Options names={[...maps.map((each) => each.name), ...(known ? [] : [name])]} />
        </select>
        <Opener label="New" icon="plus">
          {(close) => <NewMapDialog kbs={kbs.map((each) => each.name)} onChoose={begin} close={close} />}
        </Opener>
        {map && (
          <Opener label="Export" needs="read">
            {(close) => <ExportDialog map={name} close={close} />}
          </Opener>
        )}
        <span className="grow" />
        {map && (
          <button type="button" aria-pressed={lowOnly} onClick={() => setLowOnly(!lowOnly)}>
            <Icon name="alert" />
            Low confidence ({count(map.nodes.filter(isLow).length)})
          </button>
        )}
        <Opener label={`Documents (${count(documents)})`} icon="file" needs="read">
          {(close) => <DocumentsDialog kb={kb} empty={documents === 0} close={close} />}
        </Opener>
        {map && mayWork && (
          <button
            type="button"
            disabled={!map.undo}
            title={map.undo ?? undefined}
            onClick={() => changeMap(name, ["undo"]).catch((failure: Error) => toast(failure.message))}
          >
            <Icon name="undo" />
            Undo
          </button>
        )}
      </header>
      <Problem error={error} />
      <Workspace
        key={name}
        name={name}
        kb={kb}
        hasDocuments={documents > 0}
        map={map}
        loading={known !== undefined && !map}
        lowOnly={lowOnly}
      />
    </div>
  );
}

export function MindmapScreen({ id }: { id: string | undefined }): ReactNode {
  const maps = useApi<MapSummary[]>("maps?limit=1000", { on: "map" });
  const kbs = useApi<Kb[]>("kbs?limit=1000", { on: "map" });
  return (
    <Await of={maps}>
      {(known) => <Await of={kbs}>{(bases) => <Maps id={id} maps={known} kbs={bases} />}</Await>}
    </Await>
  );
}
