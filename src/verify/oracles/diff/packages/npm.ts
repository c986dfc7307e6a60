import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { delimiter, join } from "node:path";
import { foldersAbove } from "../../../../languages/define.js";
import { isProductPath, isToolingPath } from "../../../../languages/paths.js";
import type { Installed, Registry } from "./registry.js";

const SHIPPED = ["dependencies", "peerDependencies", "optionalDependencies"];
const ALL = [...SHIPPED, "devDependencies", "imports"];

/** A manifest's own name, and the packages in some of its fields. One that cannot be read has none. */
function namesIn(read: () => string, fields: readonly string[]): string[] {
  try {
    const manifest = JSON.parse(read().trim());
    return [manifest.name, ...fields.flatMap((field) => Object.keys(manifest[field] ?? {}))];
  } catch {
    return [];
  }
}

export const npm: Registry = {
  family: "JavaScript",
  manifests: /(?:^|\/)(?:package|deno)\.json$/,
  packageOf: (specifier) =>
    isBuiltin(specifier) ? undefined : /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier)?.[0],
  async find(names, from, manifests, { change }) {
    const folders = [
      ...foldersAbove(join(change.root, from)).map((folder) => join(folder, "node_modules")),
      ...(process.env.NODE_PATH?.split(delimiter).filter(Boolean) ?? []),
    ];
    const placeOf = (name: string): string | undefined =>
      folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
    const listed = (fields: readonly string[]): Set<string> =>
      new Set(manifests.flatMap(({ text }) => namesIn(() => text, fields)).filter(Boolean));
    const direct = listed(ALL);
    // What only a tool for development brings along is not there for the product's users.
    const reached = listed(isProductPath(from) && !isToolingPath(from) ? SHIPPED : ALL);
    const declared = (name: string): Installed["declared"] => {
      if (direct.has(name) || direct.has(`@types/${name}`)) return "direct";
      for (const each of reached) {
        if (reached.has(name)) break;
        const read = (): string => readFileSync(join(placeOf(each) ?? "/dev/null", "package.json"), "utf8");
        for (const next of namesIn(read, SHIPPED).slice(1)) reached.add(next);
      }
      return reached.has(name) ? "indirect" : "no";
    };
    return new Map(names.filter(placeOf).map((name) => [name, { name, declared: declared(name) }]));
  },
};
