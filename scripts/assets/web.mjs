import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** Bundles the browser app into one script and one style sheet. */
export default async function bundleWebApp({ root, dist }) {
  const outdir = join(dist, "web");
  cpSync(join(root, "web/public"), outdir, { recursive: true });
  await build({
    absWorkingDir: root,
    entryPoints: [
      { in: "web/main.tsx", out: "app" },
      { in: "web/styles/index.css", out: "app" },
    ],
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox128", "safari17.5"],
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "error",
  });
}
