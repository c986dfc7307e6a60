import { join } from "node:path";
import { build } from "esbuild";

/** The workflow as one plain module. A worker joins it with its own version of Temporal's SDK when it starts. */
export default async function bundleWorkflow({ root, dist }) {
  await build({
    entryPoints: [join(root, "src/workflow/temporal/workflow.ts")],
    outfile: join(dist, "temporal-workflow.js"),
    bundle: true,
    format: "esm",
    platform: "neutral",
    target: "node20.19",
    external: ["@temporalio/workflow"],
    logLevel: "error",
  });
}
