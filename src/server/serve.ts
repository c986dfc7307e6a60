import { once, setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { configRoot } from "../platform/config/config.js";
import { CredenceError, codeOf, messageOf } from "../platform/errors.js";
import type { Database } from "../platform/store/database.js";
import { userName } from "../platform/user.js";
import { createJobList } from "../research/jobs.js";
import { createWorkerPool } from "../research/worker/pool.js";
import { createAnswers } from "./answers.js";
import { createApp } from "./app.js";
import type { Services } from "./endpoint.js";
import { createFeed } from "./feed.js";
import { createJobs, LIMITS } from "./limits.js";
import { nameFrom } from "./names.js";
import { createCatalogue, type Offer } from "./registry.js";
import type { Caller } from "./roles.js";
import { createRunDriver } from "./run-driver.js";
import { callerByHash, hashOf, newSecret } from "./tokens.js";

export interface ServeOptions {
  db: Database;
  /** Where worker processes find `db`. Default: the user's own store. */
  store?: string;
  cwd: string;
  /** 0 picks a free one. */
  port: number;
  /** Default 127.0.0.1. */
  host?: string;
  allowedHosts?: readonly string[];
  requestsPerMinute?: number;
  warn?(line: string): void;
}

export interface RunningServer {
  url: string;
  /** An admin's token. It is never stored, and ends with this server. */
  token: string;
  /** Stops the work in hand, and resolves when it has ended. */
  close(): Promise<void>;
}

function ownProject(cwd: string): Offer | undefined {
  const path = configRoot(cwd);
  if (!existsSync(join(path, ".git"))) return undefined;
  return { kind: "project", name: nameFrom(basename(path)), path, folder: null };
}

function cannotListen(host: string, port: number, cause: unknown): CredenceError {
  if (codeOf(cause) === "EADDRINUSE") {
    return new CredenceError(
      "port-in-use",
      `Port ${port} is in use. Give another, or --port 0 for any free one.`,
    );
  }
  const message = `Cannot listen on ${host}:${port} (${messageOf(cause)}). Check --host and --port.`;
  return new CredenceError("cannot-listen", message, { cause });
}

export async function startServer(options: ServeOptions): Promise<RunningServer> {
  const { db, cwd, port, host = "127.0.0.1", warn = () => {} } = options;
  const token = newSecret();
  const ownerHash = hashOf(token);
  const owner: Caller = { id: "owner", name: userName(), role: "admin" };
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const feed = createFeed(db);
  const runs = createRunDriver(db, stop.signal, warn);
  const services: Services = {
    db,
    cwd,
    catalogue: createCatalogue(db, ownProject(cwd)),
    feed,
    jobList: createJobList(stop.signal, ({ id, status }) => feed.publish({ type: "job", id, state: status })),
    workers: createWorkerPool({ cwd, store: options.store, db: async () => db, background: true }),
    jobs: createJobs(),
    runs,
    answers: createAnswers(db, runs, warn),
    stopping: stop.signal,
    warn,
    async identify(authorization) {
      const secret = /^bearer +(crd_[\w-]{43})$/i.exec(authorization ?? "")?.[1];
      if (!secret) return undefined;
      const hash = hashOf(secret);
      return hash === ownerHash ? owner : callerByHash(db, hash);
    },
  };
  const hosts = { bound: host.toLowerCase(), allowed: options.allowedHosts ?? [] };
  const app = createApp(services, hosts, options.requestsPerMinute ?? LIMITS.requestsPerMinute);
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, host), "listening").catch((cause: unknown) => {
    throw cannotListen(host, port, cause);
  });
  await services.answers.recover().catch((error: unknown) => warn(messageOf(error)));
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return {
    url: `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
    token,
    async close() {
      const closed = new Promise((done) => server.close(done));
      stop.abort();
      await Promise.all([services.jobs.finished(), services.runs.finished()]);
      await services.workers.close();
      server.closeAllConnections();
      await services.answers.close();
      await closed;
    },
  };
}
