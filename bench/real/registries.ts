// Each registry's own client fetches a release, and installs what its tests need.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, made, sh, slug } from "./shell.js";

export interface Project {
  registry: keyof typeof REGISTRIES;
  name: string;
  /** Oldest first. For Debian, the names of its releases. */
  versions: string;
  /** Packages that its tests need, where its manifest cannot be asked. */
  needs?: string;
  python?: string;
}

interface Registry {
  /** Leaves the release's files in `out`, in the current folder. */
  fetch(name: string, version: string): string;
  /** Runs in a checkout of the newest release. */
  install(project: Project): string;
  /** What the packaging or the tests make, and the project's own repository would not hold. */
  ignored: string;
}

const UNPACK = "mkdir out && tar xf *.tar.* -C out --strip-components=1";
const BACKENDS = "setuptools wheel setuptools_scm flit_core hatchling hatch-vcs poetry-core";

function pythonTools(): string {
  const folder = made(join(CACHE, "tools"), (cwd) => {
    sh(cwd, `python3 -m venv . && bin/pip install -qU uv ${BACKENDS}`);
  });
  return join(folder, "bin");
}

/** Options that give apt lists of its own, so that the machine's stay as they are. */
function sourceLists(): string {
  const folder = join(CACHE, "apt");
  const options = `-o Dir::Etc::sourcelist=${folder}/sources.list -o Dir::Etc::sourceparts=- -o Dir::State::lists=${folder}/lists -o Dir::Cache=${folder}`;
  made(folder, () => {
    const mirror = sh(folder, "apt-get indextargets --no-release-info --format '$(REPO_URI)'")
      .split("\n")
      .find((address) => /\/debian\/?$/.test(address));
    const lines = ["bullseye", "bookworm", "trixie"].map(
      (suite) =>
        `deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} ${suite} main\n`,
    );
    writeFileSync(join(folder, "sources.list"), lines.join(""));
    sh(folder, `mkdir -p lists/partial && apt-get ${options} update`);
  });
  return options;
}

export const REGISTRIES = {
  PyPI: {
    fetch: (name, version) =>
      `${pythonTools()}/pip download -q --no-deps --no-build-isolation --no-binary ${name} ${name}==${version} && ${UNPACK}`,
    // An editable install is only a path in the environment. This one holds for every release.
    install: ({ needs = "", python = "3.11" }) => `
      export UV_PYTHON_DOWNLOADS=never PATH="${pythonTools()}:$PATH:$(ls -d ~/.pyenv/versions/${python}.*/bin | head -1)"
      uv venv -q --python "$(ls ~/.pyenv/versions/${python}.*/bin/python | head -1 | grep . || echo ${python})" .venv
      uv pip install -q --python .venv ${needs || "pip"}
      site=$(echo .venv/lib/*/site-packages)
      (test -d src && echo "$PWD/src" || pwd) > $site/project.pth
      mkdir $site/project.dist-info && cp PKG-INFO $site/project.dist-info/METADATA
      mv $site/project.dist-info "$site/$(sed -n 's/^Name: //p' PKG-INFO | head -1 | tr - _)-0.dist-info"`,
    ignored: ".venv __pycache__ PKG-INFO *.egg-info .pytest_cache .coverage",
  },
  npm: {
    fetch: (name, version) => `npm pack --silent ${name}@${version} && mv *.tgz it.tar.gz && ${UNPACK}`,
    install({ name, needs = "" }) {
      // evalmd names two of its dependencies by repository. Their released versions stand in.
      const modules = join(CACHE, "modules", slug(name));
      return `test -e ${modules}.ok || (mkdir -p ${modules} && cp package.json ${modules} && cd ${modules} &&
        npm pkg set overrides.evalmd.fs-extra=0.30.0 overrides.evalmd.markdown-it=4.4.0 &&
        npm install --loglevel=error --no-audit --no-fund --ignore-scripts --legacy-peer-deps ${needs} && touch ${modules}.ok)
        cp -al ${modules}/node_modules . 2>/dev/null || cp -a ${modules}/node_modules .`;
    },
    ignored: "node_modules coverage .nyc_output",
  },
  Go: {
    fetch: (name, version) =>
      `go mod download ${name}@v${version} && cp -R "$(go list -m -f '{{.Dir}}' ${name}@v${version})" out && chmod -R u+w out`,
    install: () => "go mod download",
    ignored: "",
  },
  "crates.io": {
    // The manifest that the author wrote replaces the one that cargo made of it.
    fetch: (name, version) => `cargo info -q ${name}@${version} >/dev/null
      cp -R "$(ls -d "\${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/${name}-${version} | head -1)" out && cd out
      rm -f .cargo-ok .cargo_vcs_info.json Cargo.lock && (mv Cargo.toml.orig Cargo.toml || true)`,
    install: () => "true",
    ignored: "target Cargo.lock",
  },
  Debian: {
    fetch: (name, suite) =>
      `apt-get ${sourceLists()} source -qq --download-only --tar-only ${name}/${suite} && rm -f *.debian.tar.* *.asc && ${UNPACK}`,
    install: () => "true",
    ignored: "build",
  },
} satisfies Record<string, Registry>;
