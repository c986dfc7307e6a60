import { existsSync, mkdirSync, readdirSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

/** Tools write to these, and what they hold belongs to the original's sources. */
const CACHES = /^\.(cache|vite|vite-temp|vitest|tmp)$/;

/**
 * Gives `copy` the packages of one `node_modules` folder of `origin`, as a folder of links.
 * A link to one of the project's own packages is aimed at the copy's version of that package.
 */
export function mirrorNodeModules(origin: string, copy: string, folder: string): void {
  const source = realpathSync(join(origin, folder));
  const target = join(copy, folder);
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    if (CACHES.test(entry.name)) continue;
    if (entry.isDirectory() && (entry.name.startsWith("@") || entry.name === ".bin")) {
      mirrorNodeModules(origin, copy, join(folder, entry.name));
      continue;
    }
    const path = join(source, entry.name);
    const link = join(target, entry.name);
    const aim = entry.isSymbolicLink() ? relative(origin, resolve(source, readlinkSync(path))) : "..";
    // A program in .bin goes through the copy's own node_modules, in case it belongs to a workspace.
    const staysInside = !aim.startsWith("..") && (!aim.includes("node_modules") || folder.endsWith(".bin"));
    if (!existsSync(link)) symlinkSync(staysInside ? relative(dirname(link), join(copy, aim)) : path, link);
  }
}
