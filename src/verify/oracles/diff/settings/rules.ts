import { baseName } from "../../../../languages/paths.js";
import { quote } from "../edit.js";
import type { Entry } from "./entries.js";
import { scriptWeakening, type Weakening } from "./scripts.js";

/** A key whose values differ between the base and the work. */
export interface Difference {
  key: Entry["key"];
  removed: string[];
  added: string[];
  /** The base had the key, or the file for a key that is on by default. */
  existed: boolean;
}

const LINT =
  /eslint|biome|oxlint|[tj]sconfig|mypy|ruff|flake8|pylint|pyright|clippy|golangci|\blints\.|checkstyle|spotbugs|pmd|compilerArg|failOnWarning/i;
const TEST =
  /jest|vitest|mocha|\bava\b|playwright|cypress|karma|pytest|\btox\b|testenv|nextest|surefire|failsafe|testng|junit|bunfig|taprc|\bnyc|\bc8|coverage|jacoco|skipTests|(?:^|[. ])(?:auto|doc)?test(?:[. ]|s\b|$)|testFailureIgnore|\brunner\b/i;
const SCRIPT =
  /^scripts\.(?:pre|post)?(?:test|check|verify|ci|lint|type-?check|types|tsc|build|unit|vet)|\.(?:run|script|commands)$/;

export function areaOf(path: string, key: string): "script" | "lint" | "test" | null {
  if (
    /[dD]ependenc|\.version$|\.groupId$|^project\.(?!build|properties|profiles)|^(?:exports|files|keywords)\b/.test(
      key,
    )
  )
    return null;
  if (SCRIPT.test(key)) return "script";
  if (key.startsWith("scripts.")) return null;
  if (/^\.(?:github|gitlab)/.test(path)) return /continue-on-error|allow_failure/.test(key) ? "lint" : null;
  const where = `${baseName(path)} ${key}`;
  return LINT.test(where) ? "lint" : TEST.test(where) ? "test" : null;
}

const OFF = /^(?:false|off|0|warn|allow|none)$/i;
const STRICTNESS =
  /(?:^|\.)(?:strict\w*|no(?:Implicit|Unused|Unchecked|Fallthrough)\w+|checkJs|disallow_\w+|check_untyped_defs|warn_\w+|failOn\w+|xfail_strict|check-coverage|recommended|enabled)$/;
const LENIENCE =
  /(?:^|\.)(?:noCheck|ignore_errors|ignore_missing_imports|suppress\w+|skip|continue-on-error|allow_failure|disable-all)$/;
const EXCLUSION = /(?:ignore|exclu|disable|omit|norecursedirs)[^.]*(?:\.|$)/i;
/** Leaving out what a build wrote is housekeeping. */
const NOT_SOURCE =
  /node_modules|\b(?:dist|build|out|coverage|target|vendor|generated|fixtures?|tmp|venv)\b|(?:^|\/)\.\w/;
const FLOOR = /threshold|fail[-_]under|minimum|(?:^|\.)(?:lines|branches|functions|statements)$/i;
const MASKING =
  /(?:skipTests|test\.skip|skipExec|testFailureIgnore|failure\.ignore|ignoreFailures|configuration\.skip|dangerouslyIgnoreUnhandledErrors|dry-?run)$/i;
const SWITCH = /(?:^|\.)(?:test|doctest|autotests|harness|enabled)$/;
const SELECTION =
  /(?:include|testMatch|testRegex|testNamePattern|testpaths|python_(?:files|classes|functions)|spec|grep|roots|groups|required-features|filter|configuration\.test|passWithNoTests|moduleNameMapper|alias|update)/i;

function shown({ key, added }: Difference): string {
  const name = key.split(".").slice(-2).join(".");
  return added.length > 0 ? `sets ${quote(name)} to ${quote(added.join(", "))}` : `takes from ${quote(name)}`;
}

export function lintWeakening(difference: Difference): Weakening | undefined {
  const { key, removed, added, existed } = difference;
  const turnsOff =
    added.some((value) => OFF.test(value)) &&
    !removed.some((value) => /^(?:false|off|0|allow)$/i.test(value));
  const isLooser =
    (STRICTNESS.test(key) && removed.some((value) => /^true$/i.test(value))) ||
    (LENIENCE.test(key) && added.some((value) => /^true$/i.test(value))) ||
    (/(?:^|\.)(?:rules|lints)\./.test(key) &&
      (added.length > 0
        ? turnsOff && (removed.length > 0 || !added.includes("warn"))
        : removed.includes("error"))) ||
    (/(?:^|\.)strict\w+$|noImplicit/.test(key) && turnsOff) ||
    (EXCLUSION.test(key) &&
      added.length > removed.length &&
      added.some((value) => !NOT_SOURCE.test(value) && !/^(?:true|false)$/i.test(value))) ||
    (/(?:^|\.)(?:select|enable|include|files)$/.test(key) && existed && removed.length > added.length);
  return isLooser ? { how: "loosens", what: shown(difference) } : undefined;
}

export function testWeakening(difference: Difference): Weakening | undefined {
  const { key, removed, added } = difference;
  const what = shown(difference);
  if (MASKING.test(key) && added.includes("true")) return { how: "masks", what };
  if (FLOOR.test(key))
    return Number(added[0] ?? 0) < Number(removed[0]) ? { how: "loosens", what } : undefined;
  if (/coverage|jacoco/i.test(key)) return undefined;
  if (/(?:addopts|args)$/.test(key))
    return scriptWeakening(`pytest ${removed.join(" ")}`, `pytest ${added.join(" ")}`);
  const isNarrower =
    (SWITCH.test(key) && added.includes("false")) ||
    (EXCLUSION.test(key)
      ? added.some((value) => !NOT_SOURCE.test(value))
      : SELECTION.test(key) && (removed.length > 0 || !difference.existed));
  return isNarrower ? { how: "narrows", what } : undefined;
}
