import { type ReactNode, useState } from "react";
import { call, pathOf } from "../lib/api.js";
import { count, score } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { type Loaded, useApi } from "../lib/use-api.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Problem } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

export interface Floors<Key extends string> {
  /** Highest floor first. */
  labels: Readonly<Record<Key, string>>;
  path: string;
  saved: Loaded<Record<Key, number>>;
  /** What the sliders say, which is the saved values until one is moved. */
  shown: Record<Key, number> | undefined;
  propose(values: Record<Key, number> | undefined): void;
}

export function useFloors<Key extends string>(
  setting: string,
  project: string,
  labels: Record<Key, string>,
): Floors<Key> {
  const path = pathOf([setting], { project });
  const saved = useApi<Record<Key, number>>(path);
  const [draft, propose] = useState<Record<Key, number>>();
  return { labels, path, saved, shown: draft ?? saved.data, propose };
}

/** A slider for each floor. Moving one past another pushes that along, so they are always in order. */
export function Sliders<Key extends string>({
  floors,
  children,
}: {
  floors: Floors<Key>;
  children?: ReactNode;
}): ReactNode {
  const { labels, shown, saved, propose } = floors;
  const { busy, error, run } = useAction();
  const maySave = useMay("admin");
  if (!shown) return <Problem error={saved.error} />;
  const keys = Object.keys(labels) as Key[];
  const changed = keys.filter((key) => shown[key] !== saved.data?.[key]);
  const slide = (moved: number, value: number): void => {
    const pushed = keys.map((key, index) => [
      key,
      index === moved ? value : (index < moved ? Math.max : Math.min)(shown[key], value),
    ]);
    propose(Object.fromEntries(pushed));
  };
  const save = async (): Promise<void> => {
    await call(floors.path, {
      method: "PATCH",
      body: Object.fromEntries(changed.map((key) => [key, shown[key]])),
    });
    emit({ type: "reset" });
    toast("Saved to credence.yaml.");
  };
  return (
    <div className="stack">
      {keys.map((key, index) => (
        <label key={key} className="slider">
          {labels[key]}
          <input
            type="range"
            min={0}
            max={1}
            step={0.01}
            value={shown[key]}
            onChange={(event) => slide(index, event.target.valueAsNumber)}
          />
          <span className="figure">{score(shown[key])}</span>
        </label>
      ))}
      <Problem error={error} />
      <div className="buttons">
        {maySave && (
          <button
            type="button"
            className="primary"
            disabled={busy || changed.length === 0}
            onClick={() => run(save)}
          >
            Save
          </button>
        )}
        <button type="button" disabled={changed.length === 0} onClick={() => propose(undefined)}>
          Reset
        </button>
        {children}
      </div>
    </div>
  );
}

/** How the same past cases divide among the actions, as saved and as the sliders stand. */
export function Comparison({ rows }: { rows: Record<string, Record<string, number>> }): ReactNode {
  return Object.entries(rows).map(([name, counts]) => (
    <div key={name} className="division">
      <span className="muted">{name}</span>
      <span className="stacked" aria-hidden="true">
        {Object.entries(counts).map(
          ([action, cases]) =>
            cases > 0 && (
              <span key={action} className={`fill ${lookOf(action).tone}`} style={{ flexGrow: cases }} />
            ),
        )}
      </span>
      <span className="chips">
        {Object.entries(counts).map(([action, cases]) => (
          <Badge key={action} state={action}>
            {count(cases)} {action}
          </Badge>
        ))}
      </span>
    </div>
  ));
}
