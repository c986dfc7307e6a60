// Installs the development dependencies when they are missing, so that a fresh clone needs one command.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

if (!existsSync(`${root}node_modules/esbuild`) || !existsSync(`${root}node_modules/vitest`)) {
  console.error("Installing dependencies (first run only)...");
  // The flags undo what `npm install --global` passes down when it prepares a git checkout.
  const args = ["ci", "--global=false", "--prefix", ".", "--include=dev", "--ignore-scripts"];
  const { status } = spawnSync("npm", args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
