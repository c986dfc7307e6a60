import { RUNNERS } from "../index.js";
import {
  type Detector,
  filesNamed,
  foldersWith,
  inFolder,
  listed,
  outermost,
  type Project,
  viewOf,
} from "./project.js";

/** As with a test framework that is kept in `tests/NAME`, and has scripts in another language. */
function mayBeVendored(path: string): boolean {
  return /^tests?\/[^/]+\/[^/]+\//.test(path);
}

/** The projects that a runner knows by a manifest of its own. */
export const detectByManifest: Detector = async (survey) => {
  const found = new Map<string, Project>();
  // One pass over a large tree, and not one for each runner.
  const anyManifest = new RegExp(RUNNERS.flatMap(({ manifest }) => manifest?.source ?? []).join("|"), "i");
  const files = filesNamed(survey.files, anyManifest);
  for (const { manifest, manifestIsOptional, sources, nests, detect } of RUNNERS) {
    const marked = manifest ? foldersWith({ files }, manifest) : [];
    if (
      manifestIsOptional &&
      marked.length === 0 &&
      survey.files.some((path) => sources.test(path) && !mayBeVendored(path))
    )
      marked.push("");
    for (const folder of nests ? marked : outermost(marked)) {
      const view = viewOf(survey, folder);
      const key = `${sources} ${folder}`;
      const commands = found.has(key) ? null : await detect(view);
      if (!commands) continue;
      // A manifest names its neighbours by relative paths, as in `replace x => ../x`.
      const text = await view.read(
        ...view.files.filter((path) => !path.includes("/") && manifest?.test(path)),
      );
      const named = [...text.matchAll(/[\s"'](\.\.?\/[\w./-]*)/g)].map((match) =>
        inFolder(folder, match[1] ?? ""),
      );
      found.set(key, {
        folder,
        sample: view.files.find((path) => sources.test(path)) ?? "",
        needs: nests && survey.has("go.work") ? marked : named,
        commands: listed(commands),
      });
    }
  }
  return [...found.values()];
};
