import { storedCell } from "./cell.js";

const chosen = storedCell("credence.theme");

/** Until a theme is chosen, the system's holds. */
export function applyTheme(): void {
  const apply = (): void => {
    document.documentElement.style.colorScheme = chosen.get() ?? "light dark";
  };
  chosen.subscribe(apply);
  apply();
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (chosen.get() ?? system) === "dark" ? "light" : "dark";
  chosen.set(next === system ? null : next);
}
