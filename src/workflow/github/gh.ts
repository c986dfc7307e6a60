import { CredenceError } from "../../platform/errors.js";
import { withoutGitAim } from "../../platform/git.js";
import { findProgram, runProcess } from "../../platform/process.js";
import { maskSecrets } from "../../platform/secrets.js";

const TIMEOUT_MS = 120_000;
/** What `gh help exit-codes` gives for a command that needs a login. */
const NOT_SIGNED_IN = 4;

export function assertGh(): void {
  if (findProgram("gh")) return;
  const message =
    "GitHub's command line, gh, is not installed. Install it, and sign in with `gh auth login`.";
  throw new CredenceError("gh-missing", message, {
    inPage: "The server has no GitHub command line. Ask whoever runs it to install gh and sign in.",
  });
}

/** Runs the user's own `gh`, with their sign-in and no shell, and gives what it printed. */
export async function gh(
  cwd: string,
  args: readonly string[],
  options: { input?: string; signal?: AbortSignal } = {},
): Promise<string> {
  assertGh();
  const { GH_FORCE_TTY: _tty, CLICOLOR_FORCE: _colour, ...own } = withoutGitAim();
  const env = { ...own, GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", NO_COLOR: "1" };
  const limits = { timeoutMs: TIMEOUT_MS, maxOutputBytes: 64 * 1024 * 1024 };
  const { exitCode, kind, stdout, stderr } = await runProcess(["gh", ...args], {
    ...options,
    ...limits,
    cwd,
    env,
  });
  options.signal?.throwIfAborted();
  if (exitCode === 0) return stdout.trim();
  if (exitCode === NOT_SIGNED_IN) {
    throw new CredenceError("gh-failed", "gh is not signed in to GitHub. Run `gh auth login`.", {
      inPage: "The server is not signed in to GitHub. Ask whoever runs it to sign in with gh.",
    });
  }
  const said = maskSecrets(stderr).replace(/\s+/g, " ").trim().slice(0, 500) || kind;
  throw new CredenceError("gh-failed", `gh ${args.slice(0, 2).join(" ")} failed: ${said}`, {
    inPage: `GitHub did not do that: ${said.split(/ To tell gh| Try authenticating/)[0]} Mend that and try again.`,
  });
}
