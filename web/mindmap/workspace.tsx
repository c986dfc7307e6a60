import type { ReactNode } from "react";
import type { Job } from "../../src/server/schemas/jobs.js";
import type { MindMap } from "../../src/server/schemas/maps.js";
import { pathOf } from "../lib/api.js";
import { go, href } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { useApi } from "../lib/use-api.js";
import { Await, Empty, keyed } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { AnswerCard } from "./answer.js";
import { AnswerList } from "./answer-list.js";
import { Ask } from "./ask.js";
import { latestJob } from "./jobs.js";
import { MapTools } from "./map-tools.js";
import { MapView } from "./map-view.js";
import { NodePanel } from "./node-panel.js";
import { usePlace } from "./place.js";
import { Progress, ReportHeading, ReportSummary } from "./report.js";

interface Props {
  tab: "answers" | "map";
  selected: string | undefined;
  /** False until the first instruction has made the map. */
  exists: boolean;
  hasDocuments: boolean;
  jobs: readonly Job[];
}

function Start({ hasDocuments }: Pick<Props, "hasDocuments">): ReactNode {
  const { route } = usePlace();
  return (
    <Empty
      icon="mindmap"
      title={hasDocuments ? "Ask your documents a question" : "Start with some documents"}
    >
      {hasDocuments ? (
        "Each answer comes with its source, or says that your documents don't have it."
      ) : (
        <>
          <a href={href(...route("documents"))}>Add papers or notes</a>. Then ask them questions, or check a
          draft against them.
        </>
      )}
    </Empty>
  );
}

/** The answers or the map, the panel beside them, and the box for the next instruction. */
export function Workspace({ tab, selected, exists, hasDocuments, jobs }: Props): ReactNode {
  const { map: name, route } = usePlace();
  const loaded = useApi<MindMap>(exists ? pathOf(["maps", name]) : null, { on: "map", id: name });
  const { data: map } = loaded;
  const mayWork = useMay("work");
  const select = (id: string | undefined): void => go(route(tab, ...(id ? [id] : [])), "replace");
  const node = map?.nodes.find(({ id }) => id === selected);
  const job = latestJob(jobs, "research", name);
  const progress = job?.status === "running" && <Progress job={job} />;

  let stage: ReactNode = progress ? (
    <Sheet label="Answers">{progress}</Sheet>
  ) : (
    <Start hasDocuments={hasDocuments} />
  );
  let panel: ReactNode;
  if (exists && !map) stage = <Await of={loaded}>{() => null}</Await>;
  else if (map && tab === "map") {
    stage = <MapView map={map} selected={node?.id} onSelect={select} />;
    panel =
      progress ||
      (map.last && (
        <div className="stack overview">
          <ReportHeading report={map.last} />
          {keyed(map.last.answers).map(([key, answer]) => (
            <AnswerCard key={key} answer={answer} onSelect={select} />
          ))}
          <ReportSummary report={map.last} onSelect={select} />
        </div>
      ));
  } else if (map) {
    const answers = map.nodes.some(({ kind }) => kind === "question") && (
      <Sheet key={map.last?.instruction} label="Answers">
        {progress}
        <AnswerList map={map} selected={node?.id} onSelect={select} />
      </Sheet>
    );
    stage = (
      <>
        {(map.nodes.length > 1 || map.redo) && <MapTools map={map} />}
        {answers || stage}
      </>
    );
  }
  if (map && node) panel = <NodePanel map={map} node={node} onSelect={select} />;
  return (
    <div className="workspace">
      <div className="stage">
        {stage}
        {mayWork && <Ask job={job} onStart={() => select(undefined)} />}
      </div>
      {panel && (
        <Sheet key={node?.id} label="Details">
          {panel}
        </Sheet>
      )}
    </div>
  );
}
