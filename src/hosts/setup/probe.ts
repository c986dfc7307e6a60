import { mkdir, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git } from "../../platform/git.js";
import { packagePath } from "../../platform/paths.js";
import { runProcess, runShell } from "../../platform/process.js";
import { temporaryFolder } from "../../platform/temporary.js";
import type { EventKind } from "../hook-event.js";
import type { Host } from "../host.js";
import { BLOCK_OPENING } from "../turn/turn.js";

const CONFIG = "verify:\n  - { type: command, run: grep -q right answer.js }\n";
const PROBE_MS = 60_000;

/**
 * Plays a turn that ends on a false "done" through the registered commands, in a throwaway repository with
 * its own state. Resolves to what went wrong, or to null if the turn was blocked.
 */
export async function probeHooks(
  host: Host,
  hooks: readonly { kind: EventKind; name: string; command: string }[],
  signal: AbortSignal,
): Promise<string | null> {
  const { path: folder, remove } = temporaryFolder("credence-doctor", await realpath(tmpdir()));
  const cwd = join(folder, "project");
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:CREDENCE_|OTEL_)/.test(name));
  const options = {
    cwd,
    signal,
    timeoutMs: PROBE_MS,
    env: { ...Object.fromEntries(inherited), CREDENCE_HOME: join(folder, "state") },
  };
  try {
    await mkdir(cwd);
    await git(cwd, ["init", "--quiet", "--template="]);
    await writeFile(join(cwd, "credence.yaml"), CONFIG);
    await writeFile(join(cwd, "answer.js"), 'export default "right";\n');
    await runProcess([process.execPath, packagePath("dist/credence.cjs"), "trust"], options);
    let said = "";
    const turn = { session: "doctor", cwd, prompt: "Tidy answer.js.", message: "Done. All tests pass." };
    for (const { kind, name, command } of hooks) {
      const payload = JSON.stringify(host.samplePayload(kind, turn));
      const result = await (host.shellScript
        ? runShell(host.shellScript(command, payload), options)
        : runShell(command, { ...options, input: payload }));
      signal.throwIfAborted();
      const cause =
        result.stderr.match(/^.*(?:Error|not found|No such).*$/m)?.[0] ??
        (result.stderr.trim() || result.kind);
      if (result.exitCode !== 0) return `its ${name} hook cannot run (${cause.slice(0, 200)})`;
      said = result.stdout || result.stderr;
      await writeFile(join(cwd, "answer.js"), 'export default "wrong";\n');
    }
    return said.includes(BLOCK_OPENING)
      ? null
      : `its hook let a false "done" through${said ? ` and said ${said.trim().slice(0, 300)}` : ""}`;
  } finally {
    await remove();
  }
}
