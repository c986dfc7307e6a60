import { type ReactNode, useState } from "react";
import type { Stats } from "../../src/server/schemas/insight.js";
import { pathOf } from "../lib/api.js";
import { count, percent, plural } from "../lib/format.js";
import { useApi } from "../lib/use-api.js";
import { Await, Empty, Section } from "../ui/parts.js";
import { Options, useNames } from "../ui/project-select.js";
import { Sheet } from "../ui/split.js";
import { Tile } from "../ui/tile.js";
import { AssessmentThresholds } from "./assessment-thresholds.js";
import { Breakdown } from "./breakdown.js";
import { MEASURES } from "./measures.js";
import { ScorePlot, TrendPlot } from "./plots.js";
import { PolicyEditor } from "./policy.js";

const DAY_MS = 86_400_000;
const RANGES = { "Last 7 days": 7, "Last 30 days": 30, "Last year": 365, "All time": 0 } as const;

function Figures({ stats }: { stats: Stats }): ReactNode {
  const { overall, audit } = stats;
  if (overall.decisions === 0) {
    return (
      <div className="card">
        <Empty icon="insight" title="No decisions in this time" command="credence verify">
          As Credence checks work, this shows how often it passes first time, and how often the checks are
          wrong.
        </Empty>
      </div>
    );
  }
  return (
    <>
      <dl className="tiles">
        {MEASURES.map(({ key, label, of }) => (
          <Tile
            key={key}
            label={label}
            value={percent(overall[key].share)}
            note={`${count(overall[key].count)} of ${count(overall[key].of)} ${of}`}
          />
        ))}
      </dl>
      <p className="muted">
        {audit.of > 0
          ? `In ${plural(audit.of, "spot check")} of accepted work, ${audit.count} turned out bad: a miss rate from ${percent(audit.low)} to ${percent(audit.high)}. Only this count is free of bias.`
          : "Misses and false alarms count only work whose outcome somebody gave, so they may be biased. Spot checks are not."}
      </p>
      <div className="pair plots">
        <Section title="Over time" aside={plural(overall.decisions, "decision")}>
          <TrendPlot series={stats.series} />
        </Section>
        <Section title="Attempts by score, and how they turned out">
          <ScorePlot bins={stats.byScore} />
        </Section>
      </div>
      <Breakdown stats={stats} />
    </>
  );
}

export function InsightScreen(): ReactNode {
  const projects = useNames("projects");
  const [project, setProject] = useState("");
  const [range, setRange] = useState<keyof typeof RANGES>("Last 30 days");
  const days = RANGES[range];
  const since = days > 0 ? (Math.ceil(Date.now() / DAY_MS) - days) * DAY_MS : undefined;
  const period = days > 0 && days <= 30 ? "day" : "week";
  const stats = useApi<Stats>(pathOf(["stats"], { project, since, period }), {
    on: "journal",
    keep: true,
    pauseMs: 5000,
  });
  return (
    <div className="page">
      <header className="toolbar">
        <h1 className="grow">Insight</h1>
        <select aria-label="Project" value={project} onChange={(event) => setProject(event.target.value)}>
          <option value="">All projects</option>
          <Options names={projects} />
        </select>
        <select
          aria-label="Time"
          value={range}
          onChange={(event) => setRange(event.target.value as typeof range)}
        >
          <Options names={Object.keys(RANGES)} />
        </select>
      </header>
      <Sheet label="Figures and thresholds">
        <h2 className="unseen">Figures and thresholds</h2>
        <Await of={stats}>{(data) => <Figures stats={data} />}</Await>
        <PolicyEditor key={`policy ${project}`} project={project} since={since} />
        <AssessmentThresholds key={project} project={project} />
      </Sheet>
    </div>
  );
}
