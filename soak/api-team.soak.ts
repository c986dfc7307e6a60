// Two servers on one PostgreSQL, with Temporal: a run starts at one, and is answered at the other after a restart.
import assert from "node:assert/strict";
import { startPostgres } from "../test/support/postgres.js";
import { credence, git, tempFolder } from "../test/support/project.js";
import { startTemporal, startWorker } from "../test/support/temporal.js";
import { serve } from "../test/web/server.js";
import { CHECK, createTeam, ON_GUIDANCE, until } from "../test/workflow/team.js";

export default async function soak(): Promise<string> {
  const [temporal, postgres] = await Promise.all([startTemporal(), startPostgres()]);
  const running: { stop(): unknown }[] = [temporal, postgres];
  try {
    const env = {
      CREDENCE_TEMPORAL_ADDRESS: temporal.address,
      CREDENCE_DATABASE_URL: await postgres.createDatabase(),
    };
    const { root: cwd } = createTeam({
      roles: { engineer: { does: ON_GUIDANCE, verify: CHECK, confidence: { maxRetries: 0 } } },
    });
    const remote = tempFolder("remote");
    git(remote, "init", "-q", "--bare");
    git(cwd, "remote", "add", "origin", remote);
    await credence(["register", "chart", "chart.yaml"], { cwd, env });
    const { token } = (
      await credence(["token", "create", "lead", "--role", "reviewer", "--json"], { env })
    ).json();
    const [here, there] = [await serve(cwd, { env }), await serve(tempFolder(), { env })];
    running.unshift(here, there);
    running.unshift(await startWorker(env));
    const headers = { authorization: `Bearer ${token}` };
    const api = async ({ url }: { url: string }, path: string, body?: object) =>
      JSON.parse(
        await (
          await fetch(`${url}/api${path}`, {
            method: body ? "POST" : "GET",
            headers,
            body: JSON.stringify(body),
          })
        ).text(),
      );

    const run = await api(here, "/runs", { chart: "chart", inputs: { task: "Find it" } });
    assert.equal(run.runtime, "temporal", JSON.stringify(run));
    const item = await until(async () => (await api(there, "/inbox"))[0]);
    await postgres.restart();
    await until(
      async () =>
        (await api(here, "/health")).status === "ok" && (await api(there, "/health")).status === "ok",
    );

    const stream = await fetch(`${here.url}/api/events`, { headers, signal: AbortSignal.timeout(150_000) });
    assert.equal((await api(there, `/inbox/${item.id}/guide`, { text: "forty-two" })).answer?.by, "lead");
    let heard = "";
    for await (const chunk of stream.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      heard += chunk;
      if (heard.includes(`"id":"${run.id}","state":"completed"`)) break;
    }
    assert.ok(heard.includes(`"id":"${item.id}","state":"guided"`), heard);
    assert.equal((await api(here, `/runs/${run.id}`)).status, "completed");
    return "a run on Temporal went from one server to the other and back, across a restart of PostgreSQL";
  } finally {
    for (const part of running) await part.stop();
  }
}
