import { isProsePath } from "../../languages/paths.js";
import type { ChangedFile } from "./change.js";

export function isProseOnly(files: readonly Pick<ChangedFile, "path" | "oldPath">[]): boolean {
  return files.length > 0 && files.every(({ path, oldPath }) => isProsePath(path) && isProsePath(oldPath));
}
