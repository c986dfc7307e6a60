import type { Services } from "./endpoint.js";

/** How records name the offered project `name`. No name means every project. */
export async function projectFilter(
  services: Services,
  name: string | undefined,
): Promise<string | undefined> {
  return name === undefined ? undefined : (await services.catalogue.project(name)).path;
}
