import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Parser } from "web-tree-sitter";
import { packagePath } from "../../platform/paths.js";
import { extensionOf, languageOf } from "../index.js";
import type { Source } from "../language.js";
import { register } from "./nodes.js";

/** Larger files are bundles or data, and would take seconds to parse. */
const MAX_SOURCE_LENGTH: number = 1024 * 1024;

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<string, Promise<Parser>>();

function readWasm(name: string): Uint8Array<ArrayBuffer> {
  return readFileSync(packagePath("dist/wasm", basename(name)));
}

async function loadRuntime(): Promise<typeof import("web-tree-sitter")> {
  // V8 would optimise a grammar's huge lexer after a few files, which costs more than a short run
  // gains and holds up the exit. A larger budget leaves that to code that is really hot.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  const treeSitter = await import("web-tree-sitter");
  await treeSitter.Parser.init({ wasmBinary: readWasm("web-tree-sitter.wasm"), locateFile: String });
  return treeSitter;
}

async function createParser(grammar: string): Promise<Parser> {
  runtime ??= loadRuntime();
  const treeSitter = await runtime;
  const language = await treeSitter.Language.load(readWasm(grammar));
  return new treeSitter.Parser().setLanguage(language);
}

/**
 * Null for a language that is not known, or a file past the limit. Broken code still gives a tree,
 * with `root.hasError`. Each grammar is loaded when it is first needed.
 */
export async function parseSource(path: string, text: string): Promise<Source | null> {
  const language = languageOf(path);
  const grammar = language?.grammars[extensionOf(path)];
  if (!grammar || text.length > MAX_SOURCE_LENGTH) return null;
  const parser = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  return tree && register({ path, language, text, root: tree.rootNode });
}
