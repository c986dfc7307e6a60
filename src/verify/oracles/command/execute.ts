import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { type ProcessResult, runShell } from "../../../platform/process.js";
import { collectReport } from "./collect.js";
import type { CommandContext } from "./context.js";
import { type CommandShape, describeCommand } from "./describe.js";
import { checkEnvironment, probeEnvironment } from "./environment.js";
import { identify, type Results } from "./identify.js";
import { withResource } from "./resource.js";
import { RUNNERS, type Runner } from "./runners.js";

const DEFAULT_TIMEOUT_MS = 10 * 60_000;

/** The working folder, or a copy. */
export interface Place {
  root: string;
  env: NodeJS.ProcessEnv;
}

/** One run of one command. */
export interface Run extends Pick<ProcessResult, "kind" | "exitCode" | "signal" | "durationMs"> {
  shape: CommandShape;
  /** Both streams as they came, without colours, and with paths from the root. */
  output: string;
  results: Results | null;
  timeoutMs: number;
  /** The budget set the time limit, and not the check. */
  outOfBudget: boolean;
}

export interface RunChanges {
  /** Gives the line to run in place of the check's own. */
  rewrite?(shape: CommandShape): string | null;
  timeoutMs?: number;
  env?: Readonly<Record<string, string>>;
}

function thorough(line: string, { runners }: CommandShape): string {
  return runners.reduce((text, name) => {
    const { thorough: extra }: Runner = RUNNERS[name];
    return extra ? text.replace(extra.at, `$& ${extra.flags}`) : text;
  }, line);
}

/** Runs a command check once, and reads what it says of its tests. */
export function execute(
  check: CommandCheck,
  place: Place,
  shop: Pick<CommandContext, "signal" | "deadline" | "progress">,
  changes: RunChanges = {},
): Promise<Run> {
  return withResource(check.resource, shop, async () => {
    const { root } = place;
    const folder = resolve(root, check.cwd ?? "");
    const shape = describeCommand(check, root);
    const own = changes.timeoutMs ?? check.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const timeoutMs = Math.max(1, Math.min(own, shop.deadline - Date.now()));
    const probes = mkdtempSync(join(tmpdir(), "credence-report-"));
    try {
      const startedAt = statSync(probes).ctimeMs;
      const env = checkEnvironment(shape, folder, root, { ...place.env, ...check.env, ...changes.env });
      const line = thorough(changes.rewrite?.(shape) ?? shape.line, shape);
      const { kind, exitCode, signal, durationMs, stdout, stderr } = await runShell(`exec 2>&1; ${line}`, {
        cwd: folder,
        env: check.report ? env : { ...env, ...probeEnvironment(shape, env, probes) },
        timeoutMs,
        maxOutputBytes: 32 * 1024 * 1024,
        signal: shop.signal,
      });
      shop.signal.throwIfAborted();
      const output = stripVTControlCharacters(stdout + stderr)
        .replaceAll(`file://${root}/`, "")
        .replaceAll(`${root}/`, "");
      const report =
        kind === "exited"
          ? await collectReport({ shape, folder, declared: check.report, probes, startedAt, output })
          : null;
      const results = report && identify(report, root, folder);
      return {
        kind,
        exitCode,
        signal,
        durationMs,
        shape,
        output,
        results,
        timeoutMs,
        outOfBudget: timeoutMs < own,
      };
    } finally {
      rmSync(probes, { recursive: true, force: true });
    }
  });
}
