export { resumeRuns, startRuns } from "./batch.js";
export { validateChart } from "./chart/load.js";
export { askForPullRequest } from "./github/pull-request.js";
export { cancelRun, detachRuns, notifyAnswered, startRun } from "./lifecycle.js";
export { assertResumable, pauseRun, reopenRun } from "./pause.js";
export { pruneRuns } from "./prune.js";
export { resumeRun } from "./resume.js";
export type * from "./run-types.js";
export { getRun, listRuns } from "./views.js";
