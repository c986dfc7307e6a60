import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

async function declaredGrammars(root) {
  const entryPoints = [join(root, "src/languages/index.ts")];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
  });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return [...new Set(LANGUAGES.flatMap(({ grammars }) => Object.values(grammars)))];
}

/** Copies the parser runtime and the grammars that the languages declare. */
export default async function copyGrammars({ root, dist }) {
  const files = ["web-tree-sitter/web-tree-sitter.wasm", ...(await declaredGrammars(root))];
  mkdirSync(join(dist, "wasm"), { recursive: true });
  for (const file of files)
    copyFileSync(join(root, "node_modules", file), join(dist, "wasm", basename(file)));
  return files.map((file) => `node_modules/${file}`);
}
