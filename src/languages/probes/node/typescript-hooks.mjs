// Lets an example import the project's TypeScript, with whichever compiler the project or Node has.
import { existsSync, readFileSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";

const TYPESCRIPT = /\.[cm]?tsx?$/;

export async function resolve(specifier, context, next) {
  if (!/^(\.|file:)/.test(specifier)) return next(specifier, context);
  const { href } = new URL(specifier, context.parentURL);
  const endings = [".ts", ".tsx", ".js", "/index.ts", "/index.js"];
  const url = [href.replace(/\.([cm]?)js$/, ".$1ts"), ...endings.map((ending) => href + ending)].find(
    (each) => /\.\w+$/.test(each) && existsSync(new URL(each)),
  );
  return url && !(/\.[cm]?js$/.test(href) && existsSync(new URL(href)))
    ? { url, shortCircuit: true }
    : next(specifier, context);
}

function compile(code, path) {
  const require = module.createRequire(path);
  const compilers = [
    () =>
      require("typescript").transpileModule(code, {
        fileName: path,
        compilerOptions: { module: "esnext", target: "es2022" },
      }).outputText,
    () => require("esbuild").transformSync(code, { loader: path.endsWith("x") ? "tsx" : "ts" }).code,
    () => module.stripTypeScriptTypes(code, { mode: "transform" }),
  ];
  for (const compiler of compilers) {
    try {
      return compiler();
    } catch {
      // The next may be installed.
    }
  }
  throw new Error(`Nothing here can compile ${path}`);
}

export async function load(url, context, next) {
  if (!url.startsWith("file:") || !TYPESCRIPT.test(url)) return next(url, context);
  const path = fileURLToPath(url);
  return { format: "module", source: compile(readFileSync(path, "utf8"), path), shortCircuit: true };
}
