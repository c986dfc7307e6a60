import { existsSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

const LOCATION = /("packageLocation": ")(\.\.\/[^"]*|\.\/\.yarn\/[^"]*)/g;
/** A package with peers has a path of its own, which holds the number of folders to go up from `.yarn` to the real one. */
const VIRTUAL = /^(\.\/\.yarn\/__virtual__\/[^/]+)\/(\d+)\/(.*)$/;

/** Yarn's map gives each package's place from the project's folder. This aims a copy's map at the original's packages. */
export function relocatePlugNPlay(origin: string, copy: string): void {
  const moved = (location: string): string => {
    const [, head, depth, rest] = VIRTUAL.exec(location) ?? [];
    const real = head
      ? resolve(origin, ".yarn", "../".repeat(Number(depth)), rest ?? "")
      : resolve(origin, location);
    const isWorkspace = real.startsWith(`${origin}/`) && !real.startsWith(`${origin}/.yarn/`);
    if (isWorkspace) return location;
    if (!head) return `${relative(copy, real)}/`;
    const steps = relative(join(copy, ".yarn"), real).split("/");
    const down = steps.filter((step) => step !== "..");
    return `${head}/${steps.length - down.length}/${down.join("/")}/`;
  };
  for (const path of [".pnp.cjs", ".pnp.data.json"].map((name) => join(copy, name))) {
    if (!existsSync(path) || lstatSync(path).isSymbolicLink()) continue;
    writeFileSync(
      path,
      readFileSync(path, "utf8").replace(LOCATION, (_, key, location) => key + moved(location)),
    );
  }
}
