import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

const GRAMMARS = ["javascript", "typescript", "tsx", "python", "go", "rust", "java"];

/** Copies the parser runtime and only the grammars that are used. */
export default function copyGrammars({ root, dist }) {
  const target = join(dist, "wasm");
  const modules = join(root, "node_modules");
  mkdirSync(target, { recursive: true });
  copyFileSync(join(modules, "web-tree-sitter/web-tree-sitter.wasm"), join(target, "web-tree-sitter.wasm"));
  for (const name of GRAMMARS) {
    const file = `tree-sitter-${name}.wasm`;
    copyFileSync(join(modules, "@vscode/tree-sitter-wasm/wasm", file), join(target, file));
  }
  return ["node_modules/@vscode/tree-sitter-wasm"];
}
