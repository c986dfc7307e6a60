// Published versions of packages that ship their tests, fetched by each registry's own client.

import { execSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onlineEnv } from "../../test/support/certificates.js";
import { ROOT, writeFiles } from "../../test/support/project.js";

export interface Package {
  registry: keyof typeof FETCH;
  name: string;
  versions: string;
  test: string;
}

const CACHE = join(ROOT, ".cache/releases");
const UNPACK = "mkdir out && tar xf *gz -C out --strip-components=1";

/** Each leaves the release's files in `out`. */
const FETCH = {
  npm: (name: string, version: string) => `npm pack --silent ${name}@${version} && ${UNPACK}`,
  PyPI: (name: string, version: string) =>
    `python3 -m pip download -q --no-deps --no-binary ${name} ${name}==${version} && ${UNPACK}`,
  Go: (name: string, version: string) =>
    `go mod download ${name}@v${version} && cp -R "$(go env GOMODCACHE)/${name}@v${version}" out && chmod -R u+w out && cd out && (test -f go.mod || go mod init ${name})`,
  "crates.io": (name: string, version: string) =>
    `cargo init -q --vcs none --name fetch . && cargo add -q ${name}@=${version} && cargo vendor -q --respect-source-config && mv vendor/${name} out && rm out/.cargo-checksum.json`,
};

export const PACKAGES: Package[] = [
  {
    registry: "npm",
    name: "minimist",
    versions: "0.2.0 1.0.0 1.1.0 1.1.1 1.1.2 1.1.3 1.2.0 1.2.2 1.2.3 1.2.5 1.2.6 1.2.7 1.2.8",
    test: "node_modules/.bin/tape test/*.js",
  },
  {
    registry: "PyPI",
    name: "cachetools",
    versions: "4.1.0 4.1.1 4.2.0 4.2.1 4.2.2 4.2.3 4.2.4 5.0.0 5.1.0 5.2.0 5.2.1 5.3.0 5.3.3 5.4.0 5.5.0",
    test: "PYTHONPATH=src:. python3 -m pytest -q tests",
  },
  {
    registry: "PyPI",
    name: "sqlparse",
    versions: "0.4.1 0.4.2 0.4.3 0.4.4 0.5.0 0.5.1 0.5.2 0.5.3",
    test: "python3 -m pytest -q tests",
  },
  {
    registry: "Go",
    name: "github.com/google/uuid",
    versions: "1.0.0 1.1.0 1.1.1 1.1.2 1.2.0 1.3.0 1.3.1 1.4.0 1.5.0 1.6.0",
    test: "go test -vet=off ./...",
  },
  {
    registry: "Go",
    name: "github.com/gorilla/mux",
    versions: "1.6.2 1.7.0 1.7.1 1.7.2 1.7.3 1.7.4 1.8.0 1.8.1",
    test: "go test -vet=off ./...",
  },
  {
    registry: "crates.io",
    name: "strsim",
    versions: "0.8.0 0.9.0 0.9.1 0.9.2 0.9.3 0.10.0 0.11.0 0.11.1",
    test: "cargo test --lib --tests",
  },
  {
    registry: "crates.io",
    name: "semver",
    versions: "1.0.17 1.0.18 1.0.19 1.0.20 1.0.21 1.0.22 1.0.23",
    test: "cargo test --tests",
  },
];

function cached(name: string, command: string): string {
  const folder = join(CACHE, name.replaceAll("/", "_"));
  if (existsSync(folder)) return folder;
  const work = `${folder}.part`;
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work, { recursive: true });
  execSync(command, { cwd: work, env: onlineEnv(), stdio: "pipe" });
  writeFiles(work, { "out/.gitignore": "node_modules\ntarget\nCargo.lock\n" });
  renameSync(join(work, "out"), folder);
  rmSync(work, { recursive: true });
  return folder;
}

export function releaseFolder({ registry, name }: Package, version: string): string {
  return cached(`${name}-${version}`, FETCH[registry](name, version));
}

/** A node_modules folder with the runner of the npm packages. */
export function tapeModules(): string {
  return join(
    cached("tape", "npm install --silent --no-audit --ignore-scripts --prefix out tape@5.9.0"),
    "node_modules",
  );
}
