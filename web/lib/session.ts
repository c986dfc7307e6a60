import { createContext, useContext } from "react";
import type { Me } from "../../src/server/schemas/access.js";
import { type Cell, storedCell } from "./cell.js";
import { go } from "./route.js";

export const token: Cell<string | null> = storedCell("credence.token");

/** The sign-in link holds its token after `#`, which is never sent. It leaves the address bar at once. */
export function takeTokenFromLink(): void {
  const given = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (!given) return;
  go(["inbox"], "replace");
  token.set(given);
}

export const MeContext = createContext<Me>({ name: "", role: "viewer", may: [] });

/** Only for leaving out controls that would be refused. The server decides. */
export function useMay(permission: Me["may"][number]): boolean {
  return useContext(MeContext).may.includes(permission);
}
