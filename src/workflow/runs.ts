export { resumeRuns } from "./batch.js";
export { validateChart } from "./chart/load.js";
export { cancelRun, detachRuns, notifyAnswered, startRun } from "./lifecycle.js";
export { pruneRuns } from "./prune.js";
export { resumeRun } from "./resume.js";
export type * from "./run-types.js";
export { getRun, listRuns } from "./views.js";
