// `credence verify` once more as a single CommonJS file, which starts from V8's code cache: see src/platform/warm-start.ts.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

const onlyVerify = {
  name: "only-verify",
  setup(plugin) {
    // Half of zod is its messages in other languages.
    plugin.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({ contents: "" }));
    // It is a third of the size, and seldom needed.
    plugin.onResolve({ filter: /\/document-text\.js$/ }, () => ({
      path: "./document-text.cjs",
      external: true,
    }));
    plugin.onResolve({ filter: /^\.\/commands\// }, ({ path }) =>
      path.endsWith("/verify.js") ? undefined : { path, external: true },
    );
  },
};

export default async function add({ root, dist }) {
  await build({
    absWorkingDir: root,
    entryPoints: { verify: "src/cli/main.ts", "document-text": "src/platform/document-text.ts" },
    outdir: dist,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    target: "node20.19",
    format: "cjs",
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    logLevel: "error",
    // Its ES module declares a `require` of its own, which would hide the real one.
    alias: { "web-tree-sitter": createRequire(import.meta.url).resolve("web-tree-sitter") },
    mainFields: ["module", "main"],
    external: ["@photostructure/sqlite", "@temporalio/*", "pg-native", "canvas"],
    // A script that is compiled by hand cannot use import().
    supported: { "dynamic-import": false },
    define: {
      "import.meta.dirname": "__dirname",
      "import.meta.filename": "__filename",
      "import.meta.url": "__filename",
    },
    plugins: [onlyVerify],
  });
  // esbuild leaves patterns as they are written. One wide character would double the time to load the whole file.
  const path = join(dist, "verify.cjs");
  const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}
