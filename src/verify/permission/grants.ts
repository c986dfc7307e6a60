import {
  ALLOWABLE_KINDS,
  type AllowableKind,
  TEST_FAILURE_KINDS,
} from "../../platform/config/finding-kinds.js";
import { suggest } from "../../platform/config/issues.js";
import type { AllowEntry } from "../../platform/config/settings/allow.js";
import { CredenceError } from "../../platform/errors.js";
import { literalGlob, pathMatcher } from "../../platform/globs.js";
import type { Excuse, Finding } from "../../records/verdict.js";

/** The user's explicit leave for one kind of finding. */
export interface Grant extends Excuse {
  kind: AllowableKind;
  /** Globs. Empty means everywhere. */
  paths: string[];
}

function isAllowable(kind: string): kind is AllowableKind {
  return (ALLOWABLE_KINDS as readonly string[]).includes(kind);
}

export function isTestFailure(kind: string): boolean {
  return (TEST_FAILURE_KINDS as readonly string[]).includes(kind);
}

/** Reads `KIND` or `KIND:PATH`. Throws `bad-usage` for a kind that does not exist or cannot be allowed. */
export function parseGrant(text: string): Grant {
  const [written = "", ...rest] = text.trim().split(":");
  const [kind, path] = [written.toLowerCase(), rest.join(":").trim()];
  if (!isAllowable(kind)) {
    const hint = suggest(kind, ALLOWABLE_KINDS) || ` The kinds are ${ALLOWABLE_KINDS.join(", ")}.`;
    throw new CredenceError("bad-usage", `"${written}" is no kind of finding that can be allowed.${hint}`);
  }
  // An empty variable in `--allow "test-skipped:$FILE"` must not allow it everywhere.
  if (rest.length > 0 && !path)
    throw new CredenceError(
      "bad-usage",
      `"${text}" has no path. To allow it everywhere, leave out the colon.`,
    );
  return { kind, paths: path ? [path] : [], source: "flag", words: text.trim() };
}

/** The entries of the configuration that have not ended. `today` is as in 2027-03-31. */
export function configuredGrants(entries: readonly AllowEntry[], today: string): Grant[] {
  return entries
    .filter(({ until }) => until === undefined || today <= until)
    .map(({ kind, path = [], reason }) => ({ kind, paths: path, source: "config", words: reason }));
}

export function reaches({ paths }: Grant, file: string | null): boolean {
  return paths.length === 0 || (file !== null && pathMatcher(paths)(file));
}

/** The argument of `--allow` that would excuse this finding, and as little else as can be. */
export function grantFor({ kind, file }: Finding): string | undefined {
  if (!isAllowable(kind)) return undefined;
  return file ? `${kind}:${literalGlob(file)}` : kind;
}

/**
 * Allowed test failures, as `knownFailures` takes them. They go to the command check itself, which alone
 * can tell whether an excused failure kept other tests from running.
 */
export function allowedFailures(grants: readonly Grant[]): string[] {
  return grants
    .filter(({ kind }) => isTestFailure(kind))
    .flatMap(({ paths }) => (paths.length === 0 ? ["*"] : paths))
    .map((glob) => glob.replace(/\\(.)|^\.?\/|\/$/g, "$1"))
    .flatMap((path) => [path, `${path}/*`]);
}
