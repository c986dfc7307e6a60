import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { Hono } from "hono";
import { packagePath } from "../platform/paths.js";

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Gives each file of the built app a route of its own, so that no request ever becomes a path. */
export function serveApp(app: Hono): void {
  const folder = packagePath("dist/web");
  for (const file of existsSync(folder) ? readdirSync(folder) : []) {
    const content = readFileSync(join(folder, file), "utf8");
    app.get(file === "index.html" ? "/" : `/${file}`, (c) =>
      c.body(content, 200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }),
    );
  }
}
