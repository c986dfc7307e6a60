import { grammar } from "./define.js";
import { javascript } from "./javascript.js";
import type { Language } from "./language.js";

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  name: "TypeScript",
  grammars: { ...grammar("typescript", "ts", "mts", "cts"), ...grammar("tsx", "tsx") },
};
