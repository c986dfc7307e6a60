import type { ReactNode } from "react";

/** One headline figure. It goes in a `<dl className="tiles">`. */
export function Tile(props: { label: string; value: string; note?: ReactNode }): ReactNode {
  return (
    <div className="tile">
      <dt>{props.label}</dt>
      <dd className="value">{props.value}</dd>
      {props.note && <dd className="muted">{props.note}</dd>}
    </div>
  );
}
