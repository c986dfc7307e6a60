import type { Context } from "hono";
import type * as z from "zod";
import type { Database } from "../platform/store/database.js";
import type { JobList } from "../research/jobs.js";
import type { WorkerPool } from "../research/worker/pool.js";
import type { Answers } from "./answers.js";
import type { Feed } from "./feed.js";
import type { Jobs } from "./limits.js";
import type { Catalogue } from "./registry.js";
import type { Caller, Permission } from "./roles.js";
import type { RunDriver } from "./run-driver.js";

/** What every route of one server shares. */
export interface Services {
  db: Database;
  /** The folder that the server was started in. Its configuration serves where no project is named. */
  cwd: string;
  catalogue: Catalogue;
  feed: Feed;
  jobs: Jobs;
  /** Research that goes on without its request, and the processes that do all research. */
  jobList: JobList;
  workers: WorkerPool;
  runs: RunDriver;
  answers: Answers;
  /** Aborted when the server stops. */
  stopping: AbortSignal;
  /** Who holds the token in an Authorization header, if it is still good. */
  identify(authorization: string | undefined): Promise<Caller | undefined>;
  warn(line: string): void;
}

type ParamsOf<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamsOf<Rest>
  : never;

type Frozen<T> = unknown extends T ? T : { readonly [Key in keyof T]: Frozen<T[Key]> };

export interface Call<Path extends string = string, Query = unknown, Body = unknown> {
  http: Context;
  caller: Caller;
  params: Record<ParamsOf<Path>, string>;
  query: Query;
  body: Body;
  /** Aborted when the caller hangs up or the server stops. */
  signal(): AbortSignal;
}

/** One route as data. The router, the guards and the OpenAPI document are all made from it. */
export interface Endpoint<Path extends string = string, Query = unknown, Body = unknown, Result = unknown> {
  /** The OpenAPI `operationId`. */
  id: string;
  method: "get" | "post" | "put" | "patch" | "delete";
  /** Below `/api`, with parameters in braces. */
  path: Path;
  summary: string;
  needs: Permission | "nothing";
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** `json` raises the size limit. `bytes` also takes the body as it is, for a file. */
  upload?: "json" | "bytes";
  status?: 200 | 201 | 202;
  /** The compiler holds each handler to this. Results are not checked again as they leave. */
  result: z.ZodType<Result>;
  /** The media type of a result that is not JSON. The handler then returns the Response. */
  produces?: string;
  handle(services: Services, call: Call<Path, Query, Body>): Promise<NoInfer<Frozen<Result>> | Response>;
}

export function endpoint<Path extends string, Query, Body, Result>(
  definition: Endpoint<Path, Query, Body, Result>,
): Endpoint {
  return definition as unknown as Endpoint;
}
