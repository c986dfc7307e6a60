import type { Endpoint } from "../endpoint.js";
import { accessRoutes } from "./access.js";
import { eventRoutes } from "./events.js";
import { inboxRoutes } from "./inbox.js";
import { journalRoutes } from "./journal.js";
import { serviceRoutes } from "./service.js";

export const ENDPOINTS: readonly Endpoint[] = [
  ...serviceRoutes,
  ...accessRoutes,
  ...eventRoutes,
  ...inboxRoutes,
  ...journalRoutes,
];
