import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openPostgres } from "../../src/platform/store/postgres.js";
import { TOOLS } from "./places.js";

export const POSTGRES = join(TOOLS, "postgres/bin/postgres");

// PostgreSQL refuses to run as root. In a user namespace, root's files stay readable under another id.
const AS_USER = process.getuid?.() === 0 ? ["unshare", "--user", "--map-user=1000", "--map-group=1000"] : [];

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((done) => server.close(done));
  return port;
}

/** A real PostgreSQL server with pgvector, on loopback, in a temporary folder. */
export async function startPostgres() {
  const folder = mkdtempSync("/tmp/credence-pg-");
  const [initdb = "", ...initArgs] = [...AS_USER, join(TOOLS, "postgres/bin/initdb")];
  execFileSync(initdb, [
    ...initArgs,
    "-D",
    folder,
    "-U",
    "credence",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "--no-locale",
    "--no-sync",
  ]);
  const port = await freePort();
  const url = (database: string) => `postgres://credence@127.0.0.1:${port}/${database}`;
  const [program = "", ...args] = [
    ...AS_USER,
    POSTGRES,
    "-D",
    folder,
    "-p",
    `${port}`,
    "-h",
    "127.0.0.1",
    "-k",
    "",
    "-F",
  ];

  async function start() {
    const child = spawn(program, args, { stdio: "ignore" });
    for (let attempt = 0; ; attempt++) {
      try {
        await (await openPostgres(url("postgres"))).close();
        return child;
      } catch (error) {
        if (attempt === 600 || child.exitCode !== null) throw error;
        await sleep(100);
      }
    }
  }
  let server = await start();
  async function halt() {
    server.kill("SIGINT");
    if (server.exitCode === null) await once(server, "exit");
  }
  let databases = 0;
  return {
    /** The address of a new, empty database. */
    async createDatabase() {
      const name = `test_${++databases}`;
      const admin = await openPostgres(url("postgres"));
      await admin.run(`CREATE DATABASE ${name}`);
      await admin.close();
      return url(name);
    },
    async restart(downMs = 0) {
      await halt();
      await sleep(downMs);
      server = await start();
    },
    async stop() {
      await halt();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
