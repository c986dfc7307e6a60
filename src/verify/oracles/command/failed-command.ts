import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { atBase, runOnBase } from "./base-run.js";
import { gist, linesThatMatter, newComplaints, signature } from "./excerpt.js";
import type { Run } from "./execute.js";
import type { Job, Part } from "./job.js";
import { outcomeOf } from "./outcome.js";
import type { CommandResult } from "./triage.js";

export function placeIn(text: string, { check, session }: Job): { file: string | null; line: number | null } {
  for (const [, path = "", line] of text.matchAll(/(?<![\w./-])([\w./-]{1,200}\.\w{1,5})(?::\[?|\()(\d+)/g)) {
    const file = [posix.join(check.cwd || ".", path), path].find(
      (each) =>
        existsSync(join(session.change.root, each)) &&
        !each.includes("node_modules") &&
        !each.startsWith("/"),
    );
    if (file) return { file, line: Number(line) };
  }
  return { file: null, line: null };
}

/** A failure that names no test: a build, a linter, a crash, or the user's own command, which its exit code judges. */
export async function judgeFailedCommand(job: Job, run: Run, part?: Part): Promise<CommandResult> {
  const { check, session, context } = job;
  const { detail } = outcomeOf(run);
  if (session.config.knownFailures.includes(check.name))
    return {
      status: "skipped",
      detail: `${detail}, and is listed under knownFailures`,
      findings: [],
      settles: false,
    };
  const isTest = run.shape.kind === "test";
  const canBeOld =
    !session.strict &&
    (isTest
      ? (run.shape.runners.length > 0 || run.results !== null) && !run.results?.unnamed.failed
      : check.detected);
  const present = part && atBase(job, part);
  const occasion = signature(linesThatMatter(run.output, 30));
  const base = canBeOld && present !== null ? (await runOnBase(job, present, occasion)).run : undefined;
  const failedBefore = base !== undefined && outcomeOf(base).status === "failed";
  const added = failedBefore ? newComplaints(run.output, base.output) : [];
  const excerpt = linesThatMatter(added.length > 0 ? added.join("\n") : run.output, 30);
  const feedback = excerpt ? `${check.name}\n${excerpt}` : undefined;
  const isAsked = context.request.wantsPassing.some((kind) => kind === run.shape.kind);
  if (failedBefore && added.length === 0 && !isAsked) {
    const message = `\`${check.name}\` fails as it did before the change, with nothing new: ${gist(excerpt)}`;
    const finding = {
      kind: "old-failure",
      severity: isTest ? "doubt" : "info",
      file: null,
      line: null,
      message,
    } as const;
    return {
      status: isTest ? "inconclusive" : "skipped",
      detail: "fails at the base too, with nothing new",
      findings: [finding],
      settles: false,
      ...(isTest && { feedback }),
    };
  }
  const at = excerpt.search(/^(?!.*\b0 errors).*(error|fail)/im);
  const why = at === -1 ? "." : `: ${gist(excerpt.slice(at))}`;
  const message = `\`${check.name}\` failed (${detail})${why}`;
  const causes = excerpt.replace(/^\S+:\d+:? warning\b.*/gm, "");
  return {
    status: "failed",
    detail,
    findings: [{ kind: "command-failed", severity: "fault", ...placeIn(causes, job), message }],
    settles: false,
    feedback,
  };
}
