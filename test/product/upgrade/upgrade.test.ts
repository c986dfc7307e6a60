// Today's build takes over what each release was in the middle of. record.ts makes the recordings.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from "@temporalio/worker";
import { describe, expect, it } from "vitest";
import { wrong } from "../../hosts/calculator.js";
import { needs } from "../../support/needs.js";
import { POSTGRES, startPostgres } from "../../support/postgres.js";
import { git, ROOT, writeFiles } from "../../support/project.js";
import { trail } from "../../workflow/team.js";
import { GATED_HOSTS, INSTALL, type Left, PLACE, takePlace, userShell } from "./place.js";

const logger = new DefaultLogger("ERROR", () => {});
Runtime.install({ logger, telemetryOptions: { logging: { filter: { core: "ERROR" }, forward: {} } } });

describe.each(readdirSync(join(ROOT, "api")).filter((name) => name.startsWith("release-")))("%s", (name) => {
  const recorded = (file: string) => join(ROOT, "api", name, file);

  it("replays a Temporal workflow that was in flight, and would notice a changed step", async () => {
    const workflowsPath = join(ROOT, "dist/temporal-workflow.js");
    const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
    const replay = (json: string) => Worker.runReplayHistory({ workflowBundle }, JSON.parse(json));
    const history = gunzipSync(readFileSync(recorded("temporal.json.gz"))).toString();

    await replay(history);
    await expect(replay(history.replace('"isAnswered"', '"step"'))).rejects.toThrow(/determinism/i);
  });

  it.for(["sqlite", "postgres"])("finishes a waiting run and a hook's turn on %s", async (store, context) => {
    needs(context, "/proc/net/unix", ...(store === "postgres" ? [POSTGRES] : []));
    context.onTestFinished(await takePlace());
    execFileSync("tar", ["-xzf", recorded(`${store}.tar.gz`), "-C", PLACE, "--no-same-owner"]);
    symlinkSync(process.execPath, join(INSTALL, "node"));
    symlinkSync(join(ROOT, "dist"), join(INSTALL, "dist"));
    const env: NodeJS.ProcessEnv = {};
    if (store === "postgres") {
      const server = await startPostgres();
      context.onTestFinished(server.stop);
      env.CREDENCE_DATABASE_URL = await server.createDatabase();
      const restore = ["-v", "ON_ERROR_STOP=1", "-f", join(PLACE, "dump.sql"), env.CREDENCE_DATABASE_URL];
      execFileSync(join(dirname(POSTGRES), "psql"), restore);
    }
    const { team, log, run, gated }: Left = JSON.parse(readFileSync(join(PLACE, "left.json"), "utf8"));
    const { cli, fire } = userShell(env);

    const [question] = await cli(team, "inbox");
    await cli(team, "inbox", "guide", question.id, "forty-two");
    const { questions } = await cli(team, "resume", run, "--no-wait");
    await cli(team, "inbox", "approve", questions[0].id);
    const done = await cli(team, "resume", run, "--no-wait");
    expect(done.status).toBe("completed");
    expect(trail(done)).toEqual(expect.arrayContaining(["architect escalate", "architect accept"]));
    expect(git(team, "show", `${done.branch}:answer.cfg`, `${done.branch}:NOTES.md`)).toBe("42\nHi");
    const turnsOf = (role: string) => readFileSync(join(log, role), "utf8").split("\0").length - 1;
    expect(["engineer", "architect", "writer"].map(turnsOf)).toEqual([2, 2, 2]);

    writeFiles(gated, { "add.js": wrong() });
    for (const host of GATED_HOSTS)
      expect(await fire(host, "stop", gated), host.name).toMatch(/"(block|deny|followup_message)"/);
  });
});
