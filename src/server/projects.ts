import { findRepository } from "../platform/git.js";
import type { Services } from "./endpoint.js";

/** How records name the offered project `name`: by its main folder, from any worktree. No name means every project. */
export async function projectFilter(
  services: Services,
  name: string | undefined,
): Promise<string | undefined> {
  if (name === undefined) return undefined;
  const { path } = await services.catalogue.project(name);
  // On a team's store a registered folder may be another machine's.
  return findRepository(path).then(
    ({ project }) => project,
    () => path,
  );
}

/** The folder whose credence.yaml applies: the named project's, or else the server's own. */
export async function settingsFolder(services: Services, name: string | undefined): Promise<string> {
  return name === undefined ? services.cwd : (await services.catalogue.project(name)).path;
}
