import { CredenceError } from "../platform/errors.js";
import { localModels } from "../platform/models/local/installed.js";
import { getDraft, type KeptDraft } from "../research/factcheck/drafts.js";
import { staleClaims } from "../research/map/refresh.js";
import { findMap, type MapRow } from "../research/map/store.js";
import type { OperationName, OptionsOf, ResultOf } from "../research/worker/operations.js";
import type { RunOptions } from "../research/worker/pool.js";
import type { Call, Services } from "./endpoint.js";

type Request = Pick<Call, "caller" | "signal">;

/** Hands work to a worker process, in the caller's name. It stops if they hang up. */
export function inWorker<Name extends OperationName>(
  { workers }: Services,
  { caller, signal }: Request,
  name: Name,
  options: OptionsOf<Name>,
  how: RunOptions = {},
): Promise<ResultOf<Name>> {
  return workers.run(name, options, { by: caller.name, signal: signal(), ...how });
}

/** An edit is seen through even if its caller has gone, as by a reload. */
export function editInWorker<Name extends OperationName>(
  services: Services,
  { caller }: Request,
  name: Name,
  options: OptionsOf<Name>,
): Promise<ResultOf<Name>> {
  return inWorker(services, { caller, signal: () => services.stopping }, name, options);
}

/** Undefined if there is no such map. A map is hidden along with its knowledge base. */
async function offeredMap(services: Services, name: string): Promise<MapRow | undefined> {
  const map = await findMap(services.db, name);
  if (map && !(await services.catalogue.kbFilter())(map.kb)) throw noSuchMap(name);
  return map;
}

function noSuchMap(name: string): CredenceError {
  return new CredenceError("not-found", `This server offers no map "${name}". /api/maps lists them.`, {
    inPage: `There is no map "${name}". Somebody may have deleted it.`,
  });
}

export async function requireOfferedMap(services: Services, name: string): Promise<MapRow> {
  const map = await offeredMap(services, name);
  if (map) return map;
  throw noSuchMap(name);
}

/** Has a worker rescore what is stale, so that the map can then be read without running a model. */
export async function freshenMap(services: Services, request: Request, name: string): Promise<void> {
  const stale = await staleClaims(services.db, await requireOfferedMap(services, name));
  if (stale.length > 0)
    await inWorker(services, request, "getMap", { map: name }, { turn: `refresh ${name}` });
}

/** The map and the offered knowledge base that an instruction means. */
export async function namesFor(
  services: Services,
  given: { map?: string; kb?: string },
): Promise<{ map: string; kb: string }> {
  const map = given.map ?? given.kb ?? "default";
  const own = await offeredMap(services, map);
  return { map, kb: await services.catalogue.kb(given.kb ?? own?.kb ?? "default") };
}

export async function ownDraft(services: Services, { caller }: Request, id: string): Promise<KeptDraft> {
  const draft = await getDraft({ db: services.db, by: caller.name, local: await localModels() }, { id });
  await services.catalogue.kb(draft.kb);
  return draft;
}
