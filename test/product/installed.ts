import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { onlineEnv } from "../support/certificates.js";
import { createRepo, ROOT, tempFolder, writeFiles } from "../support/project.js";
import { CALC, calc } from "../verify/support.js";
import { serve } from "../web/server.js";

export const npm = (cwd: string, ...args: string[]) =>
  execFileSync("npm", args, { cwd, env: onlineEnv(), encoding: "utf8", stdio: "pipe" }).trim();

/** Installs a tarball or a git URL outside the checkout, as the README says. */
export function install(source: string, scope: "global" | "local") {
  const folder = tempFolder("my tools");
  const flags = [
    ...(scope === "global" ? ["--global", "--prefix", folder] : []),
    ...(source.startsWith("git+") ? ["--install-links"] : []),
  ];
  if (scope === "local") writeFiles(folder, { "package.json": "{}" });
  npm(folder, "install", ...flags, "--prefer-offline", "--no-audit", "--no-fund", source);
  const kilobytes = Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }), 10);
  const bin = join(folder, scope === "global" ? "bin/credence" : "node_modules/.bin/credence");
  return { folder, bin, megabytes: Math.ceil((kilobytes * 1024) / 1e6) };
}

/** Asserts that an installed `credence` verifies, assesses, researches and serves. */
export async function useInstalled(bin: string) {
  const cwd = createRepo(CALC);
  const env = { ...process.env, CREDENCE_HOME: tempFolder("home") };
  const run = (...args: string[]) => {
    const input = "I am not sure, but this might work.";
    const { stdout, stderr } = spawnSync(bin, [...args, "--json"], { cwd, env, input, encoding: "utf8" });
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  };

  const skipped = { "test/calc.test.js": CALC["test/calc.test.js"].replace('test("add', 'test.skip("add') };
  const actions = [calc({ add: "a - b" }), skipped, { ...CALC, ...calc({ add: "b + a" }) }].map((files) => {
    writeFiles(cwd, files);
    return run("verify").action;
  });
  assert.deepEqual(actions, ["retry", "retry", "accept"]);
  assert.match(run("assess", "-").signals[0].quote, /not sure|might/);
  const { claims } = run(
    "research",
    "How do street trees cool a city?",
    "--add",
    join(ROOT, "examples/research"),
  );
  assert.match(claims[0].citations[0].quote, /trees/);

  const { url, token, stop } = await serve(cwd, { bin, env, args: ["--json"] });
  try {
    const inbox = await fetch(new URL("/api/inbox", url), { headers: { authorization: `Bearer ${token}` } });
    assert.deepEqual(await inbox.json(), []);
    const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())?.[1] ?? "no script";
    assert.match((await fetch(new URL(script, url))).headers.get("content-type") ?? "", /javascript/);
  } finally {
    await stop();
  }
}
