import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { needs } from "../../test/support/needs.js";
import { tempFolder } from "../../test/support/project.js";
import { fc } from "../../test/support/seeded.js";
import { BoundedOutput } from "./bounded-output.js";
import { runProcess, runShell, shellQuote } from "./process.js";

const cwd = tempFolder();
const options = { cwd, timeoutMs: 60_000 };
const patiently = { timeout: 30_000 };

/** A zombie has ended too: it only waits for a parent to notice. */
async function isRunning(pid) {
  const { stdout } = await runProcess(["ps", "-o", "stat=", "-p", `${Number(pid)}`], options);
  return /^\s*[^Z\s]/.test(stdout);
}

it("closes stdin, and gives the output and exit code", async () => {
  expect(await runShell("cat; echo out; echo err >&2; exit 3", options)).toMatchObject({
    kind: "exited",
    exitCode: 3,
    stdout: "out\n",
    stderr: "err\n",
  });
});

it("ends the whole group at the deadline, and the clock decides", async (context) => {
  needs(context, "ps");
  const result = await runShell("trap 'exit 0' TERM; sleep 600 & echo $!; wait", { cwd, timeoutMs: 1500 });
  expect(result).toMatchObject({ kind: "timed-out", exitCode: null });
  await expect.poll(() => isRunning(result.stdout), patiently).toBe(false);
});

it("kills what ignores a polite request", async () => {
  const stop = new AbortController();
  const result = await runShell("trap '' TERM; echo ready; sleep 600", {
    ...options,
    signal: stop.signal,
    onOutput: () => stop.abort(),
  });
  expect(result).toMatchObject({ kind: "cancelled", signal: "SIGKILL" });
});

it("leaves nothing behind after a normal exit", async (context) => {
  needs(context, "ps");
  const { stdout, exitCode } = await runShell("sleep 600 & echo $!", options);
  expect(exitCode).toBe(0);
  await expect.poll(() => isRunning(stdout), patiently).toBe(false);
});

it("takes its child along when it is killed outright", async (context) => {
  needs(context, "ps");
  const [outfile, pidFile] = [join(cwd, "parent.cjs"), join(cwd, "pid")];
  const contents = `import { runShell } from "./process.js"; runShell("echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600", ${JSON.stringify(options)});`;
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    outfile,
  });
  const parent = spawn(process.execPath, [outfile]);
  await expect.poll(() => existsSync(pidFile), patiently).toBe(true);
  expect(await isRunning(readFileSync(pidFile, "utf8"))).toBe(true);
  parent.kill("SIGKILL");
  await once(parent, "exit");
  await expect.poll(() => isRunning(readFileSync(pidFile, "utf8")), patiently).toBe(false);
});

it.each([
  [["no-such-program"], cwd],
  [["true"], join(cwd, "missing")],
  [["echo", "a\0b"], cwd],
])("reports %j as not started", async (argv, folder) => {
  expect((await runProcess(argv, { ...options, cwd: folder })).kind).toBe("not-started");
});

it("keeps any text one word", async () => {
  const words = ["", "a b", "it's", "$(touch x)", "`y`", "a\nb", "*", "~", "a=b"];
  const { stdout } = await runShell(`printf '%s|' ${words.map(shellQuote).join(" ")}`, options);
  expect(stdout).toBe(`${words.join("|")}|`);
});

it("keeps the start and the end of long output, however it arrives", () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[a-z]{0,30}$/)), (chunks) => {
      const output = new BoundedOutput(20);
      for (const chunk of chunks) output.add(Buffer.from(chunk));
      const all = chunks.join("");
      expect(output.bytes().toString()).toBe(
        all.length <= 20
          ? all
          : `${all.slice(0, 10)}\n[${all.length - 20} bytes left out]\n${all.slice(-10)}`,
      );
    }),
  );
});
