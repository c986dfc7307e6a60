import type { ReactNode } from "react";

const PATHS = {
  inbox: "M2 9l2-6h8l2 6v4H2zM2 9h3.5l1 2h3l1-2H14",
  decisions: "M2 4l1.5 1.5L6 3M2 11l1.5 1.5L6 10M9 4.5h5M9 11.5h5",
  runs: "M6 2h4v3.5H6zM1.5 10.5h4V14h-4zM10.5 10.5h4V14h-4zM8 5.5V8M3.5 10.5V8h9v2.5",
  assessment: "M2.8 13a6.5 6.5 0 1 1 10.4 0M8 9.5l2.8-3.3",
  mindmap:
    "M1.5 6.5h3.5v3H1.5zM11 2h3.5v3H11zM11 11h3.5v3H11zM5 8c3.5 0 2.5-4.5 6-4.5M5 8c3.5 0 2.5 4.5 6 4.5",
  insight: "M2 2v12h12M5 10l3-3.5 2 2L14 4",
  check: "M3 8.5l3.2 3.2L13 4.5",
  cross: "M4 4l8 8M12 4l-8 8",
  alert: "M8 2.5l6 11H2zM8 7v2.5M8 11.5v.01",
  question: "M5.5 5.8a2.5 2.5 0 1 1 3.7 2.2C8.4 8.5 8 9 8 10M8 13v.01",
  retry: "M13 8a5 5 0 1 1-1.6-3.7L13 5.8M13 2.5v3.3H9.7",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  up: "M8 13V3M4 7l4-4 4 4",
  dash: "M4 8h8",
  info: "M8 7v5M8 4v.01",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3l2 1.5",
  play: "M5 3.5v9L12.5 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  person: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3 14a5 4 0 0 1 10 0",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8 6 12.5",
  plus: "M8 3v10M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  file: "M4 2h5l3 3v9H4zM9 2v3h3",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 2v12M8 5l4.5-.9M8 8.2l5.9-1.2M8 11.4l5.5-1.1",
  exit: "M6.5 2.5H3v11h3.5M7 8h7M11 5l3 3-3 3",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
