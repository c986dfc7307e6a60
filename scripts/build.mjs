// Bundles everything into dist/. Each file in scripts/assets/ adds something more, and may
// return the paths of the packages that it took code from.
import { chmodSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeNotices } from "./notices.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.19",
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  logLevel: "error",
  external: ["@photostructure/sqlite", "@temporalio/*", "pg-native", "canvas"],
};

// The bin and the hook are CommonJS, which starts faster. Whatever they import dynamically
// becomes an entry of the ES module build, so that the hook does not even parse it.
const lazyEntries = {};
const deferDynamicImports = {
  name: "defer-dynamic-imports",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const source = resolve(resolveDir, path.replace(/\.js$/, ".ts"));
      const name = `${basename(dirname(source))}-${basename(source, ".ts")}`;
      lazyEntries[name] = source;
      return { path: `./${name}.js`, external: true };
    });
  },
};

rmSync(dist, { recursive: true, force: true });
await build({
  ...common,
  format: "cjs",
  entryPoints: ["src/bin.ts"],
  outfile: join(dist, "credence.cjs"),
  define: { "import.meta.dirname": "__dirname", "import.meta.filename": "__filename" },
  plugins: [deferDynamicImports],
});
chmodSync(join(dist, "credence.cjs"), 0o755);

const [library, , ...assets] = await Promise.all([
  build({
    ...common,
    format: "esm",
    splitting: true,
    metafile: true,
    entryPoints: { index: "src/index.ts", "research-worker": "src/research/worker/main.ts", ...lazyEntries },
    outdir: dist,
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  }),
  build({
    ...common,
    platform: "neutral",
    entryPoints: ["src/confidence/index.ts"],
    outfile: join(dist, "confidence.js"),
  }),
  ...readdirSync(join(root, "scripts/assets")).map(async (file) => {
    const { default: add } = await import(`./assets/${file}`);
    return (await add({ root, dist })) ?? [];
  }),
]);
writeNotices(
  root,
  [...Object.keys(library.metafile.inputs), ...assets.flat()],
  join(dist, "THIRD-PARTY-LICENSES.txt"),
);
