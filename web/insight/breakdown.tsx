import { type ReactNode, useState } from "react";
import type { Stats } from "../../src/server/schemas/insight.js";
import { count, percent } from "../lib/format.js";
import { Bar } from "../ui/badge.js";
import { Section } from "../ui/parts.js";
import { MEASURES } from "./measures.js";

const VIEWS = { Agent: "byAgent", Role: "byRole", Check: "byCheck", Finding: "byFinding" } as const;
const MAX_ROWS = 100;

export function Breakdown({ stats }: { stats: Stats }): ReactNode {
  const [view, setView] = useState<keyof typeof VIEWS>("Agent");
  const rows = stats[VIEWS[view]];
  const switcher = (
    <span className="segments">
      {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((name) => (
        <button key={name} type="button" aria-pressed={name === view} onClick={() => setView(name)}>
          {name}s
        </button>
      ))}
    </span>
  );
  return (
    <Section
      title={`By ${view.toLowerCase()}${rows.length > MAX_ROWS ? `: the ${MAX_ROWS} busiest` : ""}`}
      aside={switcher}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone the table scrolls, and must do so by keyboard. */}
      <figure className="card scrolls" tabIndex={0} aria-label={`Figures by ${view.toLowerCase()}`}>
        <table>
          <thead>
            <tr>
              {[view, "Work", ...MEASURES.map(({ label }) => label)].map((label) => (
                <th key={label}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MAX_ROWS).map((row) => (
              <tr key={row.name}>
                <th scope="row">{row.name}</th>
                <td>{count(row.work)}</td>
                {MEASURES.map(({ key, tone, of }) => (
                  <td key={key} title={`${row[key].count} of ${row[key].of} ${of}`}>
                    <span className="measure">
                      {percent(row[key].share)}
                      <Bar share={row[key].share} tone={tone} />
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </figure>
    </Section>
  );
}
