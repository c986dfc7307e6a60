// npm runs this before it packs, and when it installs from git.
import { execFileSync } from "node:child_process";

await import("./set-up.mjs");
await import("./build.mjs");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
  stdio: ["ignore", 2, 2],
});
