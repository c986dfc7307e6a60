import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Language as Grammar } from "web-tree-sitter";
import { packagePath } from "../../platform/paths.js";
import { isPauseDue, pause } from "../../platform/pause.js";
import { extensionOf, languageOf } from "../index.js";
import type { Source } from "../language.js";
import { register } from "./nodes.js";

/** Larger files are bundles or data, and would take seconds to parse. */
const MAX_SOURCE_LENGTH: number = 1024 * 1024;

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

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

/**
 * Null for a language that is not known, or a file past the limit. Broken code still gives a tree,
 * with `root.hasError`. Each grammar is loaded when it is first needed.
 */
export async function parseSource(path: string, text: string): Promise<Source | null> {
  const language = languageOf(path);
  const grammar = language?.grammars[extensionOf(path)];
  if (!grammar || text.length > MAX_SOURCE_LENGTH) return null;
  runtime ??= loadRuntime();
  const { Language, Parser } = await runtime;
  const loading = grammars.get(grammar) ?? Language.load(readWasm(grammar));
  grammars.set(grammar, loading);
  const parser = new Parser().setLanguage(await loading);
  try {
    // A parser that is halted goes on where it was, so a signal is heard in the middle of a long file.
    for (;;) {
      await pause();
      const tree = parser.parse(text, null, { progressCallback: isPauseDue });
      if (tree) return register({ path, language, text, root: tree.rootNode });
    }
  } finally {
    parser.delete();
  }
}
