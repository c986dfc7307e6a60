import type { ReactNode } from "react";
import type { Figures, Stats } from "../../src/server/schemas/insight.js";
import { count, percent } from "../lib/format.js";
import { MEASURES } from "./measures.js";

const LINES = MEASURES.filter(({ key }) => ["firstAttemptSuccess", "neededPerson", "misses"].includes(key));

function day(name: string): string {
  return new Date(name).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });
}

/** Axes and labels are HTML around the marks, so that their text keeps its size at any width. */
function Frame(props: {
  label: string;
  ticks: string[];
  across: string[];
  legend: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <figure className="card plot">
      <figcaption className="legend">{props.legend}</figcaption>
      <div className="ticks" aria-hidden="true">
        {props.ticks.map((tick) => (
          <span key={tick}>{tick}</span>
        ))}
      </div>
      <div className="area" role="img" aria-label={props.label}>
        {props.children}
      </div>
      <div className="across" aria-hidden="true">
        {props.across.map((tick) => (
          <span key={tick}>{tick}</span>
        ))}
      </div>
    </figure>
  );
}

export function TrendPlot({ series }: { series: readonly Figures[] }): ReactNode {
  const times = series.map(({ name }) => Date.parse(name));
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const x = (name: string): number =>
    last === first ? 50 : ((Date.parse(name) - first) / (last - first)) * 100;
  const ends = [...new Set([series[0], series.at(-1)].map((period) => day(period?.name ?? "")))];
  const latest = LINES.map(
    ({ key, label }) => `${label} ${percent(series.at(-1)?.[key].share ?? null)}`,
  ).join(", ");
  return (
    <Frame
      label={`Shares over time. In the latest period: ${latest}.`}
      ticks={["100%", "50%", "0%"]}
      across={ends}
      legend={LINES.map(({ key, label, tone }) => (
        <span key={key} className={`key stroke ${tone}`}>
          {label}
        </span>
      ))}
    >
      {LINES.map(({ key, label, tone }) => {
        const points = series.flatMap(({ name, [key]: rate }) =>
          rate.share === null ? [] : [{ name, rate, x: x(name), y: 100 - rate.share * 100 }],
        );
        return (
          <div key={key} className={`series ${tone}`}>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
              <polyline points={points.map((point) => `${point.x},${point.y}`).join(" ")} />
            </svg>
            {points.map(({ name, rate, ...point }) => (
              <i
                key={name}
                style={{ left: `${point.x}%`, top: `${point.y}%` }}
                title={`${day(name)}. ${label}: ${percent(rate.share)} (${rate.count} of ${rate.of})`}
              />
            ))}
          </div>
        );
      })}
    </Frame>
  );
}

export function ScorePlot({ bins }: { bins: Stats["byScore"] }): ReactNode {
  const most = Math.max(1, ...bins.map((bin) => bin.attempts));
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most)) - 1);
  const top = Math.ceil(most / step) * step;
  const tenths = Array.from({ length: 11 }, (_, tenth) => {
    const { attempts = 0, good = 0, bad = 0 } = bins.find((bin) => Math.round(bin.from * 10) === tenth) ?? {};
    const name = (tenth / 10).toFixed(1);
    return {
      name,
      attempts,
      good,
      bad,
      plain: attempts - good - bad,
      text: `From ${name}: ${attempts}, with ${good} good and ${bad} bad.`,
    };
  });
  return (
    <Frame
      label={`Attempts by score. ${tenths.flatMap((bin) => (bin.attempts > 0 ? bin.text : [])).join(" ")}`}
      ticks={[count(top), count(top / 2), "0"]}
      across={tenths.map(({ name }) => name)}
      legend={
        <>
          <span className="key good">Good</span>
          <span className="key bad">Bad</span>
          <span className="key plain">No outcome</span>
        </>
      }
    >
      <div className="columns">
        {tenths.map((bin) => (
          <div key={bin.name} title={bin.text}>
            {(["plain", "bad", "good"] as const).map((tone) => (
              <span key={tone} className={`fill ${tone}`} style={{ height: `${(bin[tone] / top) * 100}%` }} />
            ))}
          </div>
        ))}
      </div>
    </Frame>
  );
}
