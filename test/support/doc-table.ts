import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "./project.js";

/** Laid out as the formatter would. The first row is the head. */
function markdown(rows: string[][]) {
  const [head = [], ...body] = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`)
    .join("");
}

/** Expects each table between `<!-- NAME -->` and `<!-- /NAME -->` in a page to be current. `vitest -u` writes them. */
export async function expectTables(page: string, tables: Record<string, string[][]>) {
  const path = join(ROOT, page);
  const current = readFileSync(path, "utf8").replace(
    /<!-- ([\w-]+) -->.*?<!-- \/\1 -->/gs,
    (_all, name) => `<!-- ${name} -->\n${markdown(tables[name])}<!-- /${name} -->`,
  );
  await expect(current).toMatchFileSnapshot(path);
}
