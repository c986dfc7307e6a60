// What a path says about its file. Paths are relative to the repository's root and use `/`.
import { LANGUAGES, languageOf } from "./index.js";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|e2e|cypress|testdata|test[-_]?(?:utils?|helpers?|support)|(?:unit|integration|functional)[-_]?tests?)\//i;
const DATA_FOLDER = /(?:^|\/)(?:_*fixtures?_*|test[-_]?data|__snapshots__|snapshots|goldens?)\//i;

/** Whether the file holds tests or serves only them. Some languages also keep tests inside source files. */
export function isTestPath(path: string): boolean {
  const language = languageOf(path);
  if (language?.paths.product?.test(path)) return false;
  if (TEST_FOLDER.test(path) || /(?:^|\/)__(?:snapshots|fixtures)__\//.test(path)) return true;
  if (language) return language.paths.test.test(path);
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

const SETTINGS =
  /(?:^|\/)(?:GNUmakefile|[Mm]akefile|[Jj]ustfile|\.gitlab-ci\.yml)$|^\.github\/workflows\/[^/]+\.ya?ml$/;

/** Settings that say which tests, lints and type checks run, and how. */
export function isRunnerSettingsPath(path: string): boolean {
  return (
    (SETTINGS.test(path) || LANGUAGES.some(({ settings }) => settings.files.test(path))) &&
    !isFixturePath(path)
  );
}

const GENERATED =
  /(?:^|\/)(?:vendor|third[-_]party|dist|__generated__|generated)\/|^(?:target|build|coverage)\/|\.lock$|\.(?:pb|gen|generated)\.\w+$/;

/** Written by a tool or copied from elsewhere. With `text`, a tool's header counts too. */
export function isGenerated(path: string, text?: string | null): boolean {
  if (GENERATED.test(path) || LANGUAGES.some(({ paths }) => paths.generated?.test(path))) return true;
  return /^\W*(?:@generated\b|(?:Code |Auto-?)generated\b.*DO NOT EDIT)/im.test(text?.slice(0, 500) ?? "");
}

/** Code of the product, as against tests and their data. */
export function isProductPath(path: string): boolean {
  return languageOf(path) !== null && !isTestPath(path) && !isFixturePath(path) && !isSnapshotPath(path);
}

/** Code that builds, shows, measures or sets up the product. */
export function isToolingPath(path: string): boolean {
  const isAside = /^(?:docs?|examples?|samples?|scripts|tools|bench\w*|\.\w+)\/|(?:^|\/)migrations\//.test(
    path,
  );
  return isAside || isRunnerSettingsPath(path) || !!languageOf(path)?.paths.tooling?.test(path);
}
