// What a path says about its file. Paths are relative to the repository's root and use `/`.

export type Language = "javascript" | "typescript" | "python" | "go" | "rust" | "java";

const LANGUAGES: readonly [RegExp, Language][] = [
  [/\.(?:[cm]?js|jsx)$/i, "javascript"],
  [/\.(?:[cm]?ts|tsx)$/i, "typescript"],
  [/\.py$/i, "python"],
  [/\.go$/i, "go"],
  [/\.rs$/i, "rust"],
  [/\.java$/i, "java"],
];

export function languageOf(path: string): Language | null {
  return LANGUAGES.find(([pattern]) => pattern.test(path))?.[1] ?? null;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|e2e|cypress|testdata|test[-_]?(?:utils?|helpers?|support)|(?:unit|integration|functional)[-_]?tests?)\//i;
const DATA_FOLDER = /(?:^|\/)(?:_*fixtures?_*|test[-_]?data|__snapshots__|snapshots|goldens?)\//i;
const TEST_NAMES: Record<Language, RegExp> = {
  javascript: /(?:^|[._-])(?:test|spec|cy|test-d)\.\w+$|^tests\.\w+$|^test[-_].*\.[cm]?js$/i,
  typescript: /(?:^|[._-])(?:test|spec|cy|test-d)\.\w+$|^tests\.\w+$/i,
  python: /^test_.*\.py$|_tests?\.py$|^(?:tests?|conftest)\.py$/i,
  go: /_test\.go$/,
  rust: /(?:^|_)tests?\.rs$/,
  java: /(?:Tests?|TestCase|[a-z]IT)\.java$/,
};

/** Whether the file holds tests or serves only them. Rust also keeps tests inside source files. */
export function isTestPath(path: string): boolean {
  const language = languageOf(path);
  if (language === "java" && /(?:^|\/)src\/main\//.test(path)) return false;
  if (TEST_FOLDER.test(path) || /(?:^|\/)__(?:snapshots|fixtures)__\//.test(path)) return true;
  if (language && /^(?:setupTests|(?:jest|vitest|tests?)[.-]setup)\.\w+$/.test(baseName(path))) return true;
  if (language) return TEST_NAMES[language].test(baseName(path));
  return /[._](?:test|spec)\.\w+(?:\.snap(?:shot)?)?$/i.test(path);
}

/** Sample input for tests. It may look like code, even like cheating code, but it is data. */
export function isFixturePath(path: string): boolean {
  return DATA_FOLDER.test(path) && (isTestPath(path) || /(?:^|\/)_*fixtures?_*\//i.test(path));
}

/** A stored expected output: a snapshot, or a golden or approved file. */
export function isSnapshotPath(path: string): boolean {
  if (/\.(?:snap|snapshot|golden|ambr|expected)$|\.(?:golden|approved|verified)\.\w+$/i.test(path))
    return true;
  if (/(?:^|\/)__snapshots__\//.test(path)) return true;
  if (languageOf(path) || !(isTestPath(path) || isFixturePath(path))) return false;
  return /(?:^|[/._-])(?:expected|golden|snapshots?|want|baselines?)(?:[/._-]|$)|\.(?:out|stdout|stderr)$/i.test(
    path,
  );
}

const PROSE =
  /\.(?:md|markdown|rst|adoc|asciidoc|textile)$|^(?:readme|licen[cs]e|copying|notice|authors|contributors|changelog|changes|history|news|todo|notes?|contributing)(?:[-_](?:mit|apache|bsd))?(?:\.txt)?$/i;

/** Text for people, which no test run can judge. A `.txt` file counts only by its name or in a docs folder. */
export function isProsePath(path: string): boolean {
  if (isFixturePath(path) || isSnapshotPath(path)) return false;
  const name = baseName(path);
  if (isTestPath(path) && !/^readme/i.test(name)) return false;
  if (PROSE.test(name)) return true;
  return /(?:^|\/)docs?\/.*\.txt$/i.test(path) && !/requirements|constraints|cmakelists/i.test(path);
}

const SETTINGS = [
  /^(?:package|deno|turbo|nx|biome|\.oxlintrc|pyrightconfig)\.jsonc?$/,
  /^(?:jest|vitest|vite|ava|playwright|cypress|karma|eslint|nyc)\.(?:[\w-]+\.)?(?:config|conf|workspace)\.\w+$/,
  /^\.(?:mocharc|eslintrc|nycrc|c8rc|taprc|golangci|coveragerc|flake8|pylintrc|eslintignore|npmrc)(?:\.\w+)?$/,
  /^[tj]sconfig(?:\.[\w.-]+)?\.json$/,
  /^(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py|noxfile\.py|\.?mypy\.ini|\.?ruff\.toml)$/,
  /^(?:Cargo|\.?clippy|nextest|bunfig)\.toml$/,
  /^(?:pom\.xml|maven\.config|testng\.xml|junit-platform\.properties|gradle\.properties|(?:build|settings)\.gradle(?:\.kts)?)$/,
  /^(?:GNUmakefile|[Mm]akefile|[Jj]ustfile|pnpm-workspace\.yaml|\.gitlab-ci\.yml)$/,
];

/** Settings that say which tests, lints and type checks run, and how. */
export function isRunnerSettingsPath(path: string): boolean {
  if (isFixturePath(path)) return false;
  const name = baseName(path);
  if (SETTINGS.some((pattern) => pattern.test(name))) return true;
  return /(?:^|\/)\.cargo\/config(?:\.toml)?$|^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);
}

const GENERATED =
  /(?:^|\/)(?:node_modules|vendor|third[-_]party|dist|__pycache__|\.venv|site-packages|__generated__|generated|\.yarn|\.pytest_cache)\/|^(?:target|build|coverage)\/|\.min\.(?:js|css)$|\.(?:map|pyc|class|lock)$|\.(?:pb|gen|generated)\.\w+$|_pb2(?:_grpc)?\.py$|(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum)$/;

/** Written by a tool or copied from elsewhere. With `text`, a tool's header counts too. */
export function isGenerated(path: string, text?: string | null): boolean {
  if (GENERATED.test(path)) return true;
  return /^\W*(?:@generated\b|(?:Code |Auto-?)generated\b.*DO NOT EDIT)/im.test(text?.slice(0, 500) ?? "");
}
