import { createHash } from "node:crypto";
import type { Project } from "./registries.js";

const PYTEST = "pytest==8.3.5";

function from(registry: Project["registry"], rows: [string, string, string?][]): Project[] {
  return rows.map(([name, versions, needs]) => ({ registry, name, versions, needs }));
}

/** Small published projects that ship their tests and a changelog. */
export const PROJECTS: readonly Project[] = [
  ...from("PyPI", [
    [
      "cachetools",
      "5.3.0 5.3.1 5.3.2 5.3.3 5.4.0 5.5.0 5.5.1 5.5.2 6.0.0 6.1.0 6.2.0 6.2.1 6.2.2 6.2.3 6.2.4",
      `${PYTEST} pytest-cov`,
    ],
    ["sqlparse", "0.4.1 0.4.2 0.4.3 0.4.4 0.5.0 0.5.1 0.5.2 0.5.3 0.5.4 0.5.5", PYTEST],
    ["click", "8.1.3 8.1.4 8.1.5 8.1.6 8.1.7 8.1.8 8.2.0 8.2.1", PYTEST],
    ["django-taggit", "3.0.0 3.1.0 4.0.0 5.0.1 6.0.0", "django==4.2.20 djangorestframework==3.15.2 coverage"],
    ["itsdangerous", "2.0.0 2.0.1 2.1.0 2.1.1 2.1.2 2.2.0", `${PYTEST} freezegun`],
    [
      "marshmallow",
      "3.21.0 3.21.1 3.21.2 3.21.3 3.22.0 3.23.0 3.23.1 3.23.2 3.23.3 3.24.0 3.24.1 3.24.2 3.25.0",
      `${PYTEST} pytz simplejson tzdata`,
    ],
    ["pyjwt", "2.3.0 2.4.0 2.5.0 2.6.0 2.7.0 2.8.0 2.9.0 2.10.0 2.10.1", `${PYTEST} coverage`],
    [
      "tomlkit",
      "0.11.6 0.11.7 0.11.8 0.12.0 0.12.1 0.12.2 0.12.3 0.12.4 0.12.5 0.13.0 0.13.1 0.13.2 0.13.3",
      `${PYTEST} pyyaml`,
    ],
    [
      "python-dotenv",
      "0.19.0 0.19.1 0.19.2 0.20.0 0.21.0 0.21.1 1.0.0 1.0.1 1.1.0",
      `${PYTEST} pytest-cov click==8.1.7 sh mock ipython`,
    ],
    ["w3lib", "2.0.0 2.0.1 2.1.0 2.1.1 2.1.2 2.2.0 2.2.1 2.3.0 2.3.1", `${PYTEST} pytest-cov`],
    ["pathspec", "0.10.1 0.10.2 0.10.3 0.11.0 0.11.1 0.11.2 0.12.0 0.12.1"],
    ["pyflakes", "3.0.0 3.0.1 3.1.0 3.2.0 3.3.0 3.3.1 3.3.2 3.4.0"],
  ]),
  ...from("Go", [
    ["github.com/Masterminds/semver/v3", "3.0.3 3.1.0 3.1.1 3.2.0 3.2.1 3.3.0 3.3.1 3.4.0 3.5.0"],
    ["github.com/google/uuid", "1.3.0 1.3.1 1.4.0 1.5.0 1.6.0"],
    ["github.com/mitchellh/mapstructure", "1.1.2 1.2.2 1.3.2 1.3.3 1.4.0 1.4.1 1.4.2 1.4.3 1.5.0"],
    ["github.com/hashicorp/go-version", "1.2.1 1.3.0 1.4.0 1.6.0 1.7.0 1.8.0 1.9.0"],
    ["github.com/go-logfmt/logfmt", "0.4.0 0.5.0 0.5.1 0.6.0 0.6.1"],
    ["github.com/shopspring/decimal", "1.2.0 1.3.1 1.4.0 1.5.0"],
    ["go.uber.org/multierr", "1.4.0 1.5.0 1.6.0 1.7.0 1.8.0 1.9.0 1.10.0 1.11.0"],
    ["go.uber.org/goleak", "1.1.10 1.1.11 1.1.12 1.2.0 1.2.1 1.3.0"],
  ]),
  ...from("crates.io", [
    ["strsim", "0.8.0 0.9.0 0.9.1 0.9.2 0.9.3 0.10.0 0.11.0 0.11.1"],
    ["heck", "0.3.3 0.4.0 0.4.1 0.5.0"],
    ["lexopt", "0.1.0 0.2.0 0.2.1 0.3.0 0.3.1"],
    ["pico-args", "0.3.4 0.4.0 0.4.1 0.4.2 0.5.0"],
    ["shlex", "0.1.1 1.0.0 1.1.0 1.2.0 1.3.0"],
    ["fastrand", "1.8.0 1.9.0 2.0.0 2.0.1 2.0.2 2.1.0 2.1.1 2.2.0 2.3.0"],
  ]),
  ...from("npm", [
    ["minimist", "1.2.6 1.2.7 1.2.8"],
    ["qs", "6.11.0 6.11.1 6.11.2 6.12.0 6.12.1 6.12.2 6.12.3 6.13.0 6.13.1"],
    ["object-inspect", "1.12.0 1.12.1 1.12.2 1.12.3 1.13.0 1.13.1 1.13.2 1.13.3 1.13.4"],
    ["shell-quote", "1.7.4 1.8.0 1.8.1"],
    ["eslint-plugin-security", "1.5.0 1.6.0 1.7.0 1.7.1 2.0.0 2.1.0 2.1.1"],
    ["traverse", "0.6.7 0.6.8 0.6.9 0.6.10 0.6.11"],
  ]),
  ...from("Debian", [["cjson", "bullseye bookworm trixie"]]),
];

/** Credence's rules were mended on these before this benchmark was made, so they cannot be put aside. */
const SEEN = /^(cachetools|sqlparse|click|django-taggit|minimist|strsim|.*\/semver\/v3|.*\/uuid)$/;

export function digest(text: string | Buffer): string {
  return createHash("sha256").update(text).digest("hex");
}

/** A third of each registry's projects: the unseen ones whose names have the lowest SHA-256. */
export function isPutAside({ registry, name }: Project): boolean {
  const peers = PROJECTS.filter((project) => project.registry === registry).map((project) => project.name);
  const unseen = peers.filter((peer) => !SEEN.test(peer)).sort((a, b) => digest(a).localeCompare(digest(b)));
  return unseen.slice(0, Math.round(peers.length / 3)).includes(name);
}
