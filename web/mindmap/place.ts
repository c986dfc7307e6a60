import { createContext, useContext } from "react";

/** The map and the knowledge base that the research screen is on. */
export interface Place {
  map: string;
  kb: string;
}

export const TABS = { answers: "Answers", map: "Map", drafts: "Drafts", documents: "Documents" } as const;
export type Tab = keyof typeof TABS;

export const PlaceContext = createContext<Place>({ map: "default", kb: "default" });

export function usePlace(): Place & { route(tab: Tab, ...rest: string[]): string[] } {
  const place = useContext(PlaceContext);
  return { ...place, route: (tab, ...rest) => ["mindmap", place.map, tab, ...rest] };
}
