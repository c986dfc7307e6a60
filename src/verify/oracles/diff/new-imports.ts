import { importsOf } from "../../../languages/imports.js";
import { is } from "../../../languages/syntax/nodes.js";
import type { Edit, Line } from "./edit.js";
import { place } from "./matches.js";

const IMPORTS = /\b(?:import|require|from|include)/;
const MAX_TRIED = 5;

/** What a file imports now and did not before, as it is written. Nothing is parsed. */
export function newImports({ path, oldPath, before, after, isData }: Edit): string[] {
  if (isData || after === null) return [];
  const old = new Set(importsOf(oldPath, before ?? ""));
  return importsOf(path, after).filter((specifier) => !old.has(specifier));
}

/** The new line of code that loads `name`, unless the code is ready to do without it. */
export async function lineNeeding(
  edit: Edit,
  name: string,
  loads: RegExp = IMPORTS,
): Promise<Line | undefined> {
  const lines = edit.added.filter(({ text }) => text.includes(name) && loads.test(text));
  for (const line of lines.slice(0, MAX_TRIED)) {
    const { within, nodes } = await place({ edit, line, found: loads.exec(line.text) as RegExpExecArray });
    if (within === "code" && !nodes.some((node) => is(node, "try", "if", "ternary"))) return line;
  }
  return undefined;
}
