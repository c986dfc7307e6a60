import { CredenceError } from "../platform/errors.js";
import type { ResearchContext } from "../research/context.js";
import { researchContext } from "../research/index.js";
import { findMap } from "../research/map/store.js";
import type { Services } from "./endpoint.js";

export function contextOf(
  { db, cwd }: Services,
  extra: Pick<ResearchContext, "signal" | "onProgress"> = {},
): Promise<ResearchContext> {
  return researchContext({ db, cwd, ...extra });
}

/** The knowledge base of a map, or undefined if there is no such map. A map is hidden along with its base. */
export async function kbOfMap(services: Services, name: string): Promise<string | undefined> {
  const map = await findMap(services.db, name);
  if (map && !(await services.catalogue.kbFilter())(map.kb)) throw noSuchMap(name);
  return map?.kb;
}

function noSuchMap(name: string): CredenceError {
  return new CredenceError("not-found", `This server offers no map "${name}". /api/maps lists them.`);
}

/** The context for work on a map that exists and is offered. */
export async function mapContext(
  services: Services,
  name: string,
  signal?: AbortSignal,
): Promise<ResearchContext> {
  if ((await kbOfMap(services, name)) === undefined) throw noSuchMap(name);
  return contextOf(services, { signal });
}
