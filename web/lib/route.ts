import { useEffect } from "react";
import { cell, useCell } from "./cell.js";

function current(): string[] {
  try {
    return location.hash.split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

const route = cell(current());
addEventListener("hashchange", () => route.set(current()));

export function href(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(parts: string[], how: "push" | "replace" = "push"): void {
  history[how === "push" ? "pushState" : "replaceState"](null, "", href(...parts));
  route.set(parts);
}

export function useRoute(): string[] {
  return useCell(route);
}

function isPhone(): boolean {
  return matchMedia("(max-width: 860px)").matches;
}

/**
 * Opens the first row where there is room beside the list. It goes into the address, so that a row
 * which arrives later can never take the place of the one being read.
 */
export function useFirstRow(screen: string, selected: string | undefined, first: string | undefined): void {
  useEffect(() => {
    if (!selected && first && !isPhone()) go([screen, first], "replace");
  }, [screen, selected, first]);
}
