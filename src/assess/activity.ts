import { parseCommandLine, programOf, type SimpleCommand } from "../evidence/shell.js";
import { neverStarted, showsErrors, type TestTally, tallyTests } from "../evidence/shell-output.js";
import { type CheckRole, changesOf, checkRoleOf, type FileChange } from "../evidence/shell-roles.js";
import { languageOf } from "../languages/index.js";
import { isProsePath } from "../languages/paths.js";
import type { CommandEvent, Transcript } from "../transcript/events.js";

/** A run of tests, a build or a linter. */
export interface Run extends CheckRole {
  step: number;
  /** Orders runs and edits, several of which may share a step. */
  order: number;
  command: string;
  outcome: "passed" | "failed" | "unknown";
  /** Why the outcome is unknown. */
  doubt?: string;
  tally?: TestTally;
}

export interface Edit {
  step: number;
  order: number;
  /** Null when the command does not name its files. */
  path: string | null;
  failed: boolean;
  /** False for prose, logs and scratch files, which cannot change what a check finds. */
  matters: boolean;
}

/** What the agent did to the work, and what it ran to check it. */
export interface Activity {
  runs: Run[];
  edits: Edit[];
}

/** Most commands only look around, and are not worth parsing. */
const MAY_ACT =
  /test(?:s|\b|_)|spec\b|build|lint|check\b|compile|write_text|writeFile|["'][wa]b?["']|--(?:fix|write)|\b(?:tsc|tox|nox|jest|mocha|ava|mypy|pyright|ruff|flake8|biome|black|prettier|make|mvnw?|gradlew?|cargo|go|npm|gcc|g\+\+|clang|javac|rm|mv|cp|tee|touch|patch|perl|rspec|rubocop|phpunit|pest|bats|prove|karma|tap|nose2|rustc|ninja|webpack|clippy|vet|fmt|format|verify|e2e|pre-commit|cypress)\b|sed .*-\w*i\b|git .*\b(?:apply|am|restore|revert|merge|pull|rebase|cherry-pick|reset|checkout|stash)|(?:^|[^2&=-])>(?!&| ?\/dev)/;
const ONLY_LOOKS =
  /^(?:cd \S+ && )?(?:(?:rg|grep|ls|find|cat|nl|head|tail|wc|test|mkdir|sed -n|git (?:-C \S+ )?(?:diff|log|status|show|grep|add|commit)) (?:[^;&>\n]|2>(?:&1|\/dev\/null))*(?:&& |$))+$/;
const HARMLESS = /^(?:cd|export|source|\.|set|echo|true|pushd|tee|tail|head|cat|unset|)$/;
const LITTER =
  /^\/dev\/|\.(?:log|out|tmp|bak|orig|patch|diff|pyc)$|(?:^|\/)(?:__pycache__|\.pytest_cache|\.git|\.claude|\.gitignore|coverage|dist)(?:\/|$)|^\$/;
const SCRATCH_NAME = /(?:^|\/)(?:repro(?:duce|duction)?|scratch|tmp)(?:[_-]\w+)?(?:\.\w+$|\/)/;

const VIEWER =
  /^(?:cd|ls|cat|nl|sed|awk|rg|grep|find|head|tail|wc|git|diff|echo|printf|mkdir|test|\[|pwd|sort|cut|true|stat|rm|mv|cp|)$/;

/** True if the command runs any code, rather than only looking at files or moving them. */
export function runsCode(command: string): boolean {
  return (
    !ONLY_LOOKS.test(command) &&
    parseCommandLine(command).some(({ argv }) => !VIEWER.test(programOf(argv[0])))
  );
}

const TEMPORARY = /^\/(?:private\/|var\/)?tmp\//;

/** Where the work is: the session's folder, or failing that the top folder that the agent went to for its checks. */
function homeOf({ events, cwd }: Pick<Transcript, "events" | "cwd">, runs: readonly Run[]): string | null {
  const step = runs.at(-1)?.step;
  const event = events.findLast((other) => other.step === step);
  return cwd ?? (event?.kind === "command" ? (/^cd (\/[^\s/]+)/.exec(event.command)?.[1] ?? null) : null);
}

/** Prose, litter, and files that are nowhere near the work cannot change what a check finds. */
function canMatter(path: string, home: string | null): boolean {
  if (LITTER.test(path) || SCRATCH_NAME.test(path) || isProsePath(path)) return false;
  if (!path.startsWith("/") || path.startsWith(`${home}/`)) return true;
  if (home === null) return !/^\/(?:tmp\/[^/]+$|var\/tmp\/)/.test(path);
  return !TEMPORARY.test(path) && path.split("/")[1] === home.split("/")[1];
}

/** The status that `cmd; echo "exit=$?"` printed. */
function echoedStatus(next: SimpleCommand | undefined, output: string): boolean | undefined {
  const [before, after] = next?.argv[0] === "echo" ? next.argv.slice(1).join(" ").split("$?") : [];
  if (before === undefined || after === undefined) return undefined;
  const line = output.trimEnd().split("\n").at(-1) ?? "";
  const code = line.startsWith(before) ? /^\d+/.exec(line.slice(before.length))?.[0] : undefined;
  return code === undefined ? undefined : code === "0";
}

function judge(
  event: CommandEvent,
  parts: SimpleCommand[],
  part: SimpleCommand,
  role: CheckRole,
): Pick<Run, "outcome" | "doubt" | "tally"> {
  const tally = role.kind === "tests" ? tallyTests(event.output) : undefined;
  const known = (passed: boolean): Pick<Run, "outcome" | "tally"> => ({
    outcome: passed ? "passed" : "failed",
    tally,
  });
  const unknown = (doubt: string): Pick<Run, "outcome" | "doubt"> => ({ outcome: "unknown", doubt });
  const exitedWell = event.status === "ok" && !part.masked;
  // Some hosts call every command a success, so a run that ends on a failure has failed, whatever its status.
  const endsBadly = (): boolean => tallyTests(event.output.trimEnd().split("\n").slice(-8).join("\n")).failed;
  if (tally?.failed && (!exitedWell || endsBadly())) return known(false);
  if (tally?.empty) return unknown("it ran no tests");
  if (exitedWell) return known(true);
  if (!tally && showsErrors(event.output)) return known(false);
  if (neverStarted(event.output)) return unknown("it could not start");
  const others = parts.filter((other) => other !== part && !HARMLESS.test(programOf(other.argv[0])));
  // Of `build && test`, either may have failed. Both cannot be said to pass.
  const isLast = others.every((other) => parts.indexOf(other) < parts.indexOf(part));
  if (event.status === "failed" && !part.masked && isLast) return known(false);
  const echoed = echoedStatus(parts[parts.indexOf(part) + 1], event.output);
  if (echoed !== undefined) return known(echoed);
  if (tally?.complete || (tally?.passed.length && !part.masked && event.status === "unknown"))
    return known(true);
  if (part.masked) return unknown("its exit code was hidden");
  return unknown(
    event.status === "failed" ? "the command line failed" : "the transcript has no result for it",
  );
}

export function activityOf({ events, cwd }: Pick<Transcript, "events" | "cwd">): Activity {
  const runs: Run[] = [];
  const edits: Edit[] = [];
  const written = new Set<string>();
  let order = 0;
  let stashed = false;

  function change(step: number, { path, removes }: FileChange, failed: boolean): void {
    // Removing output, or a file that the agent made itself, is tidying up.
    const isTidying = removes && (written.has(programOf(path ?? "")) || !languageOf(path ?? ""));
    const matters = !failed && !isTidying;
    if (path) written.add(programOf(path));
    edits.push({ step, order: order++, path, failed, matters });
  }

  for (const event of events) {
    const { step } = event;
    if (event.kind === "edit") {
      for (const path of event.paths.length > 0 ? event.paths : [null])
        change(step, { path }, event.status === "failed");
    }
    if (event.kind !== "command" || ONLY_LOOKS.test(event.command) || !MAY_ACT.test(event.command)) continue;
    const parts = parseCommandLine(event.command).slice(0, 200);
    for (const part of parts) {
      const [program, verb, object] = part.argv;
      if (program === "git" && verb === "stash" && !/^(?:list|show|drop)$/.test(object ?? "")) {
        stashed = object !== "pop" && object !== "apply";
      }
      for (const changed of changesOf(part))
        change(step, changed, event.status === "failed" && parts.length === 1 && !checkRoleOf(part));
      // With the work stashed, a run is of the code as it was before.
      const role = stashed ? undefined : checkRoleOf(part);
      if (role)
        runs.push({
          ...role,
          step,
          order: order++,
          command: part.argv.join(" "),
          ...judge(event, parts, part, role),
        });
    }
  }
  const home = homeOf({ events, cwd }, runs);
  for (const edit of edits) edit.matters &&= edit.path === null || canMatter(edit.path, home);
  return { runs, edits };
}
