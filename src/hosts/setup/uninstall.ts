import { existsSync } from "node:fs";
import { findRepository } from "../../platform/git.js";
import { listTrustedProjects, repositoryAround, revokeTrust } from "../trust.js";
import { removeFromHosts } from "./install.js";

/** The JSON of `credence uninstall`. */
export interface UninstallResult {
  /** The files that were edited or deleted. */
  changed: string[];
  /** Other repositories for which the personal hooks were kept. */
  keptFor: string[];
}

/** Takes the gate out of one repository. Personal hooks serve every trusted one, and go with the last, or with `all`. */
export async function uninstall(
  cwd: string,
  { shared = false, all = false }: { shared?: boolean; all?: boolean },
): Promise<UninstallResult> {
  const repository = all && !shared ? await repositoryAround(cwd) : await findRepository(cwd);
  const root = repository?.root ?? cwd;
  const trusted = listTrustedProjects().map(({ project }) => project);
  const keptFor = all
    ? []
    : trusted.filter((project) => project !== repository?.project && existsSync(project));
  const changed = [
    ...(shared ? await removeFromHosts("shared", root) : []),
    ...(keptFor.length === 0 ? await removeFromHosts("personal", root) : []),
  ];
  for (const project of trusted) if (all || project === repository?.project) revokeTrust(project);
  return { changed, keptFor };
}
