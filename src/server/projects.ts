import { findRepository } from "../platform/git.js";
import type { Services } from "./endpoint.js";
import type { Caller } from "./roles.js";

/** On a team's store a registered folder may be another machine's. */
function projectAt(path: string): Promise<string> {
  return findRepository(path).then(
    ({ project }) => project,
    () => path,
  );
}

/** How records name the offered project `name`: by its main folder, from any worktree. No name means every project. */
export async function projectFilter(
  services: Services,
  name: string | undefined,
): Promise<string | undefined> {
  if (name === undefined) return undefined;
  return projectAt((await services.catalogue.project(name)).path);
}

/** The folder whose credence.yaml applies: the named project's, or else the server's own. */
export async function settingsFolder(services: Services, name: string | undefined): Promise<string> {
  return name === undefined ? services.cwd : (await services.catalogue.project(name)).path;
}

/** Whether the caller may read or change files of a project that the records name. An admin may for any. */
export async function mayReach(services: Services, caller: Caller, project: string | null): Promise<boolean> {
  if (caller.role === "admin") return true;
  const offers = await services.catalogue.list("project");
  const charts = await services.catalogue.list("chart");
  const folders = new Set([...offers.map(({ path }) => path), ...charts.map(({ folder }) => folder)]);
  for (const folder of folders) if (folder && (await projectAt(folder)) === project) return true;
  return false;
}
