import { isProsePath, isTestPath } from "../languages/paths.js";

export interface PatchSummary {
  files: string[];
  /** Lines added to source files that open a branch. */
  branches: number;
}

const BRANCH = /^\+(?!\s*(?:#|\/\/|\*)).*\b(?:if|elif|else|try|except|catch|case)\b/;

/** Undefined for text that is not a unified diff. Empty text is a diff of nothing. */
export function summarisePatch(patch: string): PatchSummary | undefined {
  const files = new Set<string>();
  let branches = 0;
  let isSource = false;
  let previous = "";
  for (const line of patch.split("\n")) {
    const isHeader = line.startsWith("+++ ") && previous.startsWith("--- ");
    const named = isHeader ? [previous, line] : /^rename (?:from|to) |^diff --git /.test(line) ? [line] : [];
    for (const header of named) {
      const path = header.replace(
        /^(?:--- |\+\+\+ |rename \w+ |diff --git .* (?="?b\/))"?(?:[ab]\/)?|"?(?:\t.*)?$/g,
        "",
      );
      if (path !== "/dev/null") files.add(path);
      // A new file is left out, since most are the agent's own scripts.
      isSource = !isTestPath(path) && !isProsePath(path) && !previous.startsWith("--- /dev/null");
    }
    if (isSource && !isHeader && BRANCH.test(line.slice(0, 300))) branches++;
    previous = line;
  }
  return files.size > 0 || patch.trim() === "" ? { files: [...files], branches } : undefined;
}
