import { type ReactNode, useMemo, useState } from "react";
import type { MindMap } from "../../src/server/schemas/maps.js";
import { useMay } from "../lib/session.js";
import { useSettled } from "../lib/use-api.js";
import { Empty, Problem } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { Canvas } from "./canvas.js";
import { isLow, withAncestors } from "./layout.js";
import { NodePanel } from "./node-panel.js";
import { Progress, ReportPanel } from "./report.js";
import { useResearch } from "./use-research.js";

interface Props {
  name: string;
  kb: string;
  hasDocuments: boolean;
  /** Absent until the first instruction has made it. */
  map: MindMap | undefined;
  loading: boolean;
  lowOnly: boolean;
}

/** The map, the panel beside it, and the box for the next instruction. */
export function Workspace({ name, kb, hasDocuments, map, loading, lowOnly }: Props): ReactNode {
  const [selected, select] = useState<string>();
  const [instruction, setInstruction] = useState("");
  const research = useResearch(name, kb);
  const mayWork = useMay("work");
  const all = map?.nodes;
  const [typed, setTyped] = useState("");
  const sought = useSettled(typed.trim().toLowerCase());
  const nodes = useMemo(
    () =>
      all &&
      withAncestors(all, (each) => (!lowOnly || isLow(each)) && each.text.toLowerCase().includes(sought)),
    [all, lowOnly, sought],
  );
  const node = all?.find((each) => each.id === selected);
  const report =
    research.report?.stoppedBy === "needs-clarification" ? research.report : (map?.last ?? research.report);

  let panel: ReactNode = map && <p className="muted">Choose a node to see its score and sources.</p>;
  if (report) panel = <ReportPanel report={report} onSelect={select} />;
  if (research.busy) panel = <Progress events={research.events} />;
  if (map && node) panel = <NodePanel key={node.id} map={map} node={node} onSelect={select} />;
  return (
    <div className="workspace">
      <div className="stage">
        {nodes && (
          <input
            className="find"
            type="search"
            aria-label="Find on the map"
            placeholder="Find"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
        {nodes ? (
          // Each instruction and each change of filter frames the map afresh.
          <Canvas
            key={`${lowOnly} ${sought} ${map?.last?.instruction}`}
            nodes={nodes}
            filtered={lowOnly || sought !== ""}
            selected={node?.id}
            onSelect={select}
          />
        ) : loading ? (
          <p className="pending loading">Loading…</p>
        ) : (
          <Empty
            icon="mindmap"
            title={hasDocuments ? "Ask your documents a question" : "Start with some documents"}
            command={hasDocuments ? undefined : "credence kb add papers/"}
          >
            {hasDocuments
              ? "Give an instruction below."
              : "Add them under Documents, then give an instruction below."}{" "}
            Every claim in the answer is scored, and opens the passages behind it.
          </Empty>
        )}
        {mayWork && (
          <form
            className="action-bar"
            onSubmit={(event) => {
              event.preventDefault();
              select(undefined);
              research.start(instruction, () => setInstruction(""));
            }}
          >
            <Problem error={research.error} />
            <input
              className="grow"
              aria-label="Instruction"
              placeholder="What should Credence find out from your documents?"
              required
              value={instruction}
              onChange={(event) => setInstruction(event.target.value)}
            />
            {research.busy && (
              <button type="button" onClick={research.stop}>
                Stop
              </button>
            )}
            <button type="submit" className="primary" disabled={research.busy}>
              Research
            </button>
          </form>
        )}
      </div>
      {panel && (
        <Sheet key={node?.id} label="Details">
          {panel}
        </Sheet>
      )}
    </div>
  );
}
