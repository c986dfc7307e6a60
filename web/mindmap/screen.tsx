import { type ReactNode, useEffect, useMemo } from "react";
import type { Kb } from "../../src/server/schemas/knowledge.js";
import type { MapSummary } from "../../src/server/schemas/maps.js";
import { DocumentsTab } from "../documents/tab.js";
import { DraftsTab } from "../drafts/tab.js";
import { count } from "../lib/format.js";
import { go, href, useRoute } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { Opener } from "../ui/opener.js";
import { Await } from "../ui/parts.js";
import { Options } from "../ui/project-select.js";
import { RunningJobs, useJobs } from "./jobs.js";
import { NewMapDialog } from "./map-dialogs.js";
import { PlaceContext, TABS, type Tab } from "./place.js";
import { Workspace } from "./workspace.js";

function Research({ maps, kbs }: { maps: MapSummary[]; kbs: Kb[] }): ReactNode {
  const [, id, given = "", item, detail] = useRoute();
  const tab = Object.hasOwn(TABS, given) ? (given as Tab) : "answers";
  // A knowledge base that has no map yet stands for the one that its first question will make.
  const unmapped = kbs.map(({ name }) => name).filter((name) => !maps.some((each) => each.kb === name));
  const map = id ?? maps[0]?.name ?? unmapped[0] ?? "default";
  const known = maps.find(({ name }) => name === map);
  const kb = known?.kb ?? (kbs.find(({ name }) => name === map) ?? kbs[0])?.name ?? "default";
  const base = kbs.find(({ name }) => name === kb);
  const documents = base?.documents ?? 0;
  const jobs = useJobs(kb);
  useEffect(() => {
    if (!id) go(["mindmap", map], "replace");
  }, [id, map]);
  return (
    <PlaceContext value={useMemo(() => ({ map, kb }), [map, kb])}>
      <div className="page">
        <header className="toolbar research-bar">
          <h1>Research</h1>
          <select aria-label="Map" value={map} onChange={(event) => go(["mindmap", event.target.value, tab])}>
            <Options names={[...new Set([...maps.map(({ name }) => name), ...unmapped, map])]} />
          </select>
          <Opener label="New map" icon="plus">
            {(close) => <NewMapDialog kbs={kbs.map(({ name }) => name)} close={close} />}
          </Opener>
          <nav className="tabs" aria-label="Research">
            {Object.entries(TABS).map(([name, title]) => (
              <a
                key={name}
                href={href("mindmap", map, name)}
                aria-current={name === tab ? "page" : undefined}
              >
                {title}
                {name === "documents" && ` (${count(documents)})`}
              </a>
            ))}
          </nav>
        </header>
        <RunningJobs jobs={jobs} />
        {tab === "documents" ? (
          <DocumentsTab key={kb} exists={Boolean(base?.updatedAt)} jobs={jobs} />
        ) : tab === "drafts" ? (
          <DraftsTab key={kb} id={item} sentence={detail} hasDocuments={documents > 0} jobs={jobs} />
        ) : (
          <Workspace
            key={map}
            tab={tab}
            selected={item}
            exists={Boolean(known)}
            hasDocuments={documents > 0}
            jobs={jobs}
          />
        )}
      </div>
    </PlaceContext>
  );
}

export function MindmapScreen(): ReactNode {
  const maps = useApi<MapSummary[]>("maps?limit=1000", { on: "map" });
  const kbs = useApi<Kb[]>("kbs?limit=1000", { on: "kb" });
  return (
    <Await of={maps}>
      {(known) => <Await of={kbs}>{(bases) => <Research maps={known} kbs={bases} />}</Await>}
    </Await>
  );
}
