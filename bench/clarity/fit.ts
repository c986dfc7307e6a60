// npx tsx bench/clarity/fit.ts > weights.ts
// Prints weights fitted to the labelled reports, in the form of src/assess/check/wording-weights.ts.
// The reports have no known licence: do not ship these weights until that is cleared.
import { fitWording, loadReports } from "./reports.js";

const reports = loadReports();
const lines = Object.entries(fitWording(reports)).map(([name, weight]) => `  ${name}: ${weight},`);

console.log(`// Written by bench/clarity/fit.ts, from ${reports.length} labelled reports.

export const WORDING_WEIGHTS = {
${lines.join("\n")}
};`);
