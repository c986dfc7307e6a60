import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Project, REGISTRIES } from "./registries.js";
import { CACHE, made, sh, slug } from "./shell.js";

/** A bare repository with one commit for each release, tagged `vVERSION`. */
export function historyOf({ registry, name, versions }: Project): string {
  const { fetch, ignored } = REGISTRIES[registry];
  const key = versions.includes(" ") ? slug(name) : `${name}-${versions}`;
  const history = made(join(CACHE, "histories", key), (cwd) => {
    sh(cwd, "git init -q --bare && git config gc.auto 0");
    // A .python-version names the author's own interpreter, and a version manager would look for that.
    writeFileSync(join(cwd, "info/exclude"), `${ignored} .python-version\n`.replaceAll(" ", "\n"));
  });
  const tags = sh(history, "git tag").split("\n");
  for (const version of versions.split(" ").filter((each) => !tags.includes(`v${each}`))) {
    const release = made(join(CACHE, "releases", `${slug(name)}-${version}`), (cwd) => {
      console.error(`Fetching ${name} ${version}`);
      sh(cwd, fetch(name, version));
    });
    sh(
      join(release, "out"),
      `export GIT_DIR=${history} GIT_WORK_TREE=. GIT_INDEX_FILE=${history}/index-${version}
      git add -A && git tag v${version} $(git commit-tree -m ${version} $(git write-tree))`,
    );
  }
  return history;
}

/** A working folder under `work`, with the project's environment in it. */
export function checkoutOf(project: Project, work: string): string {
  const history = historyOf(project);
  const newest = project.versions.split(" ").at(-1);
  return made(join(work, history.slice(history.lastIndexOf("/") + 1)), (cwd) => {
    sh(
      cwd,
      `git clone -q --shared --no-checkout ${history} . 2>/dev/null && cp ${history}/info/exclude .git/info/
      git config gc.auto 0 && git checkout -q -B main v${newest}
      cp ${join(CACHE, "releases", `${slug(project.name)}-${newest}`)}/out/PKG-INFO . 2>/dev/null || true
      ${REGISTRIES[project.registry].install(project)}`,
    );
  });
}

/** Puts the checkout back to a release. What git ignores, such as build caches, stays. */
export function resetTo(cwd: string, version: string): void {
  sh(cwd, `git reset -q --hard v${version} && git clean -qfd`);
}
