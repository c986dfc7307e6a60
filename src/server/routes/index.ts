import type { Endpoint } from "../endpoint.js";
import { accessRoutes } from "./access.js";
import { assessRoutes } from "./assess.js";
import { draftRoutes } from "./drafts.js";
import { eventRoutes } from "./events.js";
import { factcheckRoutes } from "./factcheck.js";
import { handoffRoutes } from "./handoff.js";
import { inboxRoutes } from "./inbox.js";
import { insightRoutes } from "./insight.js";
import { jobRoutes } from "./jobs.js";
import { journalRoutes } from "./journal.js";
import { knowledgeRoutes } from "./knowledge.js";
import { mapRoutes } from "./maps.js";
import { nodeRoutes } from "./nodes.js";
import { runRoutes } from "./runs.js";
import { serviceRoutes } from "./service.js";
import { settingsRoutes } from "./settings.js";
import { verifyRoutes } from "./verify.js";

export const ENDPOINTS: readonly Endpoint[] = [
  ...serviceRoutes(() => ENDPOINTS),
  ...accessRoutes,
  ...eventRoutes,
  ...inboxRoutes,
  ...journalRoutes,
  ...handoffRoutes,
  ...verifyRoutes,
  ...assessRoutes,
  ...runRoutes,
  ...knowledgeRoutes,
  ...factcheckRoutes,
  ...draftRoutes,
  ...jobRoutes,
  ...mapRoutes,
  ...nodeRoutes,
  ...insightRoutes,
  ...settingsRoutes,
];
