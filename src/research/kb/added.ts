import type { AddResult } from "../types.js";

export function nothingAdded(kb: string): AddResult {
  return { kb, added: 0, updated: 0, unchanged: 0, moved: 0, removed: 0, skipped: [], rescored: 0 };
}
