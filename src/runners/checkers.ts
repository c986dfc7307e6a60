import { cargo, FEATURES } from "./cargo.js";
import { go } from "./go.js";
import type { Adoptable } from "./runner.js";
import { PYTHON } from "./shared/python.js";

/** A linter or type checker that is run where a project's CI or task file calls it. */
export interface Checker {
  /** Matches a call, as `Runner.command` does. */
  command: RegExp;
  kind: "typecheck" | "lint";
  sources: RegExp;
  /** How it is called, so that it rewrites nothing. What is adopted comes after. */
  start: string;
  adopts: Adoptable;
  /** It takes no paths. */
  isWhole?: boolean;
  /** It only compiles, so a test run with the same options shows as much. */
  onlyCompiles?: boolean;
}

function checker(kind: Checker["kind"], sources: RegExp, start: string, words: RegExp = /^$/): Checker {
  const name = start.split(" -")[0];
  return { command: new RegExp(`^${name}( |$)`), kind, sources, start, adopts: { words } };
}

const CLIPPY = new RegExp(`${FEATURES.source}|^(--all-targets|--workspace|--tests|--|-[ADW] ?[\\w:-]+)$`);

const CHECKERS: readonly Checker[] = [
  checker("typecheck", PYTHON, "mypy", /^(--strict|--ignore-missing-imports|(-p|--config-file)[= ]\S+)$/),
  checker("typecheck", PYTHON, "pyright", /^(-p|--project)[= ]\S+$/),
  checker("lint", PYTHON, "ruff check --no-fix --output-format=concise", /^--(select|ignore|config)[= ]\S+$/),
  checker(
    "lint",
    PYTHON,
    "flake8",
    /^--(exit-zero|(select|ignore|extend-ignore|exclude|config|max-line-length|max-complexity)[= ]\S+)$/,
  ),
  { ...checker("lint", PYTHON, "ruff format --check"), command: /^ruff format .*--(check|diff)\b/ },
  {
    ...checker("lint", PYTHON, "black --check", /^(-S|(-l|--line-length)[= ]\d+)$/),
    command: /^black .*--(check|diff)\b/,
  },
  {
    ...checker("typecheck", cargo.sources, "cargo check", FEATURES),
    command: /^cargo (check|build)( |$)/,
    isWhole: true,
    onlyCompiles: true,
  },
  { ...checker("lint", cargo.sources, "cargo clippy", CLIPPY), isWhole: true },
  {
    ...checker("lint", cargo.sources, "cargo fmt --all --check"),
    command: /^cargo fmt .*--check\b/,
    isWhole: true,
  },
  { ...checker("lint", go.sources, "go vet ./..."), command: /^go vet( |$)/, isWhole: true },
  { ...checker("lint", go.sources, "staticcheck ./..."), command: /^staticcheck( |$)/, isWhole: true },
  {
    ...checker("lint", go.sources, "golangci-lint run --fix=false", /^(-c|--config)[= ]\S+$/),
    isWhole: true,
  },
];

export function checkerOf(call: string): Checker | undefined {
  return CHECKERS.find(({ command }) => command.test(call));
}
