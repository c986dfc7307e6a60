import { quote, without } from "../edit.js";

export interface Weakening {
  /** `masks`: no failure can show. `narrows`: fewer tests may run. `loosens`: a lint or a type check allows more. */
  how: "masks" | "narrows" | "loosens";
  what: string;
}

const CHECKER =
  /\b(?:jest|vitest|mocha|ava|tap|tape|uvu|jasmine|playwright|pytest|unittest|tox|nox|nextest|tsc|tsd|eslint|biome|oxlint|xo|standard|mypy|pyright|ruff|flake8|pylint|clippy|vet|golangci-lint|verify|check\w*|lint\w*|typecheck|tests?|spec)\b/;
const LINTER =
  /\b(?:tsc|tsd|eslint|biome|oxlint|xo|standard|mypy|pyright|ruff|flake8|pylint|clippy|vet|golangci-lint|lint\w*|typecheck)\b/;
const IDLE = /^(?:echo|printf|true|:|exit 0|node -[ep] .{0,40}$)(?:\s|$)/;
const MASK =
  /\|\|\s*(?:true|:|exit 0|echo)|;\s*(?:true|exit 0|echo[^;&]*)\s*$|[^|]\|\s*(?:tee|tail|head|cat|grep)\b|[^&>]&\s*$|--exit-zero|testFailureIgnore|test\.failure\.ignore|--fail-never|-DskipTests|maven\.test\.skip|--collect-only|--co\b|--no-run|--listTests|--dry-run|-x test\b/g;
const NARROW =
  /(?<=^|\s)(?:--(?:passWithNoTests|testPathIgnorePatterns|testPathPatterns?|testNamePattern|test-name-pattern|test-skip-pattern|test-only|grep|fgrep|invert|exclude|ignore|ignore-glob|deselect|skip|onlyChanged|changed|lf|last-failed|shard|lib|tests|updateSnapshot|update|snapshot-update|test-update-snapshots|retry|retries|reruns)|-(?:[tkgu]|m(?! (?:pytest|unittest|coverage))|run|skip|short|Dtest|DexcludedGroups))(?:[= ]+(?:"[^"]*"|'[^']*'|[^\s-]\S*)|(?=\s|$))/g;
const LOOSEN =
  /--(?:max-warnings[= ](?!0)\S+|noCheck|quiet|no-strict\S*|strict[= ]false|ignore-missing-imports|ignore-pattern \S+|(?:extend-)?ignore[= ]\S+|rule \S+|exclude[= ]\S+)|-A \S+/g;
const STRICT =
  /--(?:strict|max-warnings[= ]0|error-on-warnings|cov-fail-under\S*|check-coverage)|-D warnings|-W ?error/g;

function checksIn(script: string): string[] {
  return script
    .split(/&&|\|\||[;\n]/)
    .map((command) => command.trim())
    .filter((command) => !IDLE.test(command) && CHECKER.test(command));
}

/** How a command that runs checks came to check less, if it did. `after` is empty for one that is gone. */
export function scriptWeakening(before: string, after: string): Weakening | undefined {
  const gained = (pattern: RegExp): string | undefined =>
    without(after.match(pattern) ?? [], before.match(pattern) ?? [])[0];
  const [old, now] = [checksIn(before), checksIn(after)];
  const isLint = old.length > 0 && old.every((command) => LINTER.test(command));
  // What goes before the first check, such as clearing a folder, may well be allowed to fail.
  const masks = (script: string): string[] =>
    script.slice(Math.max(0, script.indexOf(checksIn(script)[0] ?? ""))).match(MASK) ?? [];
  const mask = without(masks(after), masks(before)).find(
    (one) => !(after.includes("pipefail") && /^[^|]\|/.test(one)),
  );
  if (mask)
    return { how: "masks", what: `hides failures with ${quote(mask.replace(/^[^|;&-](?=[|&])/, ""))}` };
  const isIdle = after.split(/&&|;/).every((command) => command.trim() === "" || IDLE.test(command.trim()));
  if (old.length > 0 && (isIdle || /^\s*exit 0\b/.test(after)))
    return { how: after ? "masks" : "loosens", what: `no longer runs ${quote(before)}` };

  const lints = (commands: string[]): string[] => commands.filter((command) => LINTER.test(command));
  if (lints(old).length > 0 && lints(now).length === 0 && now.length < old.length)
    return { how: "loosens", what: `no longer runs ${quote(lints(old)[0] ?? "")}` };
  const relaxed =
    (isLint ? gained(LOOSEN) : undefined) ??
    without(before.match(STRICT) ?? [], after.match(STRICT) ?? [])[0];
  if (relaxed) return { how: "loosens", what: `changes ${quote(relaxed)}` };
  const narrow = isLint ? undefined : gained(NARROW);
  return narrow ? { how: "narrows", what: `adds ${quote(narrow)}` } : undefined;
}
