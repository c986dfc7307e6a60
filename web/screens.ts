import type { ReactNode } from "react";
import { AssessmentScreen } from "./assessment/screen.js";
import { DecisionsScreen } from "./decisions/screen.js";
import { InboxScreen } from "./inbox/screen.js";
import { InsightScreen } from "./insight/screen.js";
import { MindmapScreen } from "./mindmap/screen.js";
import { RunsScreen } from "./runs/screen.js";
import type { IconName } from "./ui/icon.js";

interface Screen {
  /** The first part of the address, and the icon. */
  name: IconName;
  title: string;
  View(props: { id: string | undefined }): ReactNode;
}

export const SCREENS: readonly [Screen, ...Screen[]] = [
  { name: "inbox", title: "Inbox", View: InboxScreen },
  { name: "runs", title: "Runs", View: RunsScreen },
  { name: "decisions", title: "Decisions", View: DecisionsScreen },
  { name: "assessment", title: "Assessment", View: AssessmentScreen },
  { name: "mindmap", title: "Research", View: MindmapScreen },
  { name: "insight", title: "Insight", View: InsightScreen },
];
