import type { MapChange } from "../../src/server/schemas/maps.js";
import { call, pathOf, type RequestOptions } from "../lib/api.js";
import { emit } from "../lib/live.js";
import { toast } from "../ui/toast.js";
import { inPageWords } from "./advice.js";

/** Sends one command to a map, says what came of it, and has the map read again. */
export async function changeMap(
  map: string,
  parts: string[],
  options: RequestOptions = { body: {} },
): Promise<MapChange> {
  const change = await call<MapChange>(pathOf(["maps", map, ...parts]), options);
  emit({ type: "map", id: map });
  toast(inPageWords(change.message));
  return change;
}
