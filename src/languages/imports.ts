// Which files of a project a file may load. It errs towards too many, and never parses.
import { posix } from "node:path";
import { LANGUAGES, languageOf } from "./index.js";
import type { Imports, Package, ProjectFiles } from "./language.js";
import { isFixturePath } from "./paths.js";

type Read = (path: string) => Promise<string | null>;

/** What a file imports, as it is written. It depends on the text and the extension alone, so it can be cached. */
export function importsOf(path: string, text: string): string[] {
  return [...new Set(languageOf(path)?.imports.read(text))];
}

function groupBy(paths: readonly string[], keyOf: (path: string) => string): (key: string) => string[] {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path);
    if (!groups.get(key)?.push(path)) groups.set(key, [path]);
  }
  return (key) => groups.get(key) ?? [];
}

async function packagesOf(
  { manifest }: Imports,
  files: Pick<ProjectFiles, "endingIn">,
  read: Read,
): Promise<Package[]> {
  if (!manifest) return [];
  const found = files
    .endingIn(manifest.file)
    .filter((path) => !isFixturePath(path))
    .map(async (path) => ({ ...manifest.read((await read(path)) ?? ""), folder: posix.dirname(path) }));
  // A manifest that cannot be read names no package.
  return (await Promise.allSettled(found)).flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
}

/**
 * Indexes a project, reading only its manifests. The result gives the files among `paths` that a file
 * with these imports may load directly, with those that its language loads unasked.
 */
export async function createImportResolver(
  paths: readonly string[],
  read: Read,
): Promise<(from: string, imports: readonly string[], withImplied?: boolean) => string[]> {
  const all = new Set(paths);
  const lastTwo = (path: string): string => path.slice(path.lastIndexOf("/", path.lastIndexOf("/") - 1) + 1);
  const [byName, byLastTwo] = [groupBy(paths, (path) => posix.basename(path)), groupBy(paths, lastTwo)];
  const files = {
    has: (path: string) => all.has(path),
    inFolder: groupBy(paths, posix.dirname),
    endingIn: (suffix: string) =>
      suffix.includes("/")
        ? byLastTwo(lastTwo(suffix)).filter((path) => path === suffix || path.endsWith(`/${suffix}`))
        : byName(suffix),
  };
  const projects = new Map<Imports, ProjectFiles>();
  for (const { imports } of LANGUAGES)
    if (!projects.has(imports))
      projects.set(imports, { ...files, packages: await packagesOf(imports, files, read) });

  return (from, specifiers, withImplied = true) => {
    const imports = languageOf(from)?.imports;
    const project = imports && projects.get(imports);
    if (!project) return [];
    const named = specifiers.flatMap((specifier) => imports.resolve(specifier, from, project));
    const found = [...named, ...((withImplied && imports.implied?.(from, project)) || [])];
    return [...new Set(found.filter((path) => path !== from && all.has(path)))];
  };
}
