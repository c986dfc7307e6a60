import type { ReactNode } from "react";
import type { MindMap } from "../../src/server/schemas/maps.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { Icon } from "../ui/icon.js";
import { Opener } from "../ui/opener.js";
import { Problem } from "../ui/parts.js";
import { changeMap } from "./change.js";
import { ExportDialog } from "./map-dialogs.js";

/** Undo and Redo say which step they mean. `children` are the view's own controls. */
export function MapTools({ map, children }: { map: MindMap; children?: ReactNode }): ReactNode {
  const { busy, error, run } = useAction();
  const mayWork = useMay("work");
  const turn = (direction: "undo" | "redo", verb: string): ReactNode =>
    mayWork &&
    (direction === "undo" || map.redo) && (
      <button
        type="button"
        className={`step ${direction}`}
        disabled={!map[direction]}
        aria-busy={busy}
        title={map[direction] ?? undefined}
        onClick={() => run(() => changeMap(map.name, [direction]))}
      >
        <Icon name="undo" />
        <span>{[verb, map[direction]].filter(Boolean).join(" ")}</span>
      </button>
    );
  return (
    <div className="toolbar sub">
      {children}
      <span className="grow" />
      {turn("undo", "Undo")}
      {turn("redo", "Redo")}
      <Opener label="Export" needs="read">
        {(close) => <ExportDialog map={map.name} close={close} />}
      </Opener>
      <Problem error={error} />
    </div>
  );
}
