import type { HttpBindings } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import { type Context, Hono } from "hono";
import { CredenceError } from "../platform/errors.js";
import { serveApp } from "./assets.js";
import type { Endpoint, Services } from "./endpoint.js";
import { failure } from "./failure.js";
import { readBody, validated } from "./input.js";
import { createRateLimit } from "./limits.js";
import { checkOrigin, type HostPolicy } from "./origin.js";
import { type Caller, HOLDERS } from "./roles.js";
import { ENDPOINTS } from "./routes/index.js";

const HEADERS = Object.entries({
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
});

const NOBODY: Caller = { id: "", name: "", role: "viewer" };

export function createApp(services: Services, hosts: HostPolicy, requestsPerMinute: number): Hono {
  const app = new Hono();
  const spend = createRateLimit(requestsPerMinute);

  /** Runs before a body is read, so that a stranger can make the server hold nothing. */
  async function admit(c: Context, needs: Endpoint["needs"]): Promise<Caller> {
    const caller = needs === "nothing" ? undefined : await services.identify(c.req.header("authorization"));
    const wait = spend(caller?.id ?? getConnInfo(c).remote.address ?? "");
    if (wait > 0) {
      c.header("Retry-After", String(wait));
      throw new CredenceError(
        "rate-limited",
        `The limit is ${requestsPerMinute} requests a minute. Wait ${wait} s.`,
      );
    }
    if (needs === "nothing") return NOBODY;
    if (!caller) {
      throw new CredenceError(
        "unauthorized",
        "Send a live token as `Authorization: Bearer crd_…`. `credence serve` prints one, and `credence token create` makes more.",
      );
    }
    if (HOLDERS[needs].includes(caller.role)) return caller;
    const message = `This token has the role ${caller.role}, and that needs ${HOLDERS[needs].join(" or ")}.`;
    throw new CredenceError("forbidden", message, {
      inPage: `Your role is ${caller.role}. Sign in as ${HOLDERS[needs].join(" or ")} to do that.`,
    });
  }

  /** `AbortSignal.any` would keep a reference on `stopping` for every request ever made. */
  function signalOf(c: Context): AbortSignal {
    const controller = new AbortController();
    const abort = (): void => {
      services.stopping.removeEventListener("abort", abort);
      controller.abort();
    };
    const { outgoing } = c.env as HttpBindings;
    services.stopping.addEventListener("abort", abort);
    outgoing.once("close", abort);
    if (services.stopping.aborted || outgoing.destroyed) abort();
    return controller.signal;
  }

  app.use((c, next) => {
    for (const [name, value] of HEADERS) c.header(name, value);
    checkOrigin(hosts, c.req.header("host"), c.req.header("origin"));
    return next();
  });
  for (const route of ENDPOINTS) {
    app.on(route.method, `/api${route.path.replace(/\{(\w+)\}/g, ":$1")}`, async (c) => {
      const caller = await admit(c, route.needs);
      const result = await route.handle(services, {
        http: c,
        caller,
        params: c.req.param(),
        query: route.query && validated(route.query, c.req.query(), "query"),
        body: await readBody(c, route),
        signal: () => signalOf(c),
      });
      return result instanceof Response ? result : c.json(result as object, route.status ?? 200);
    });
  }
  serveApp(app);
  app.notFound(async (c) => {
    if (c.req.path.startsWith("/api")) await admit(c, "read");
    throw new CredenceError("not-found", "There is no such route. /api/openapi.json lists them.");
  });
  app.onError((error, c) => failure(c, error, services.warn));
  return app;
}
