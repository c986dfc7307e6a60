// What checks rest on besides the tree.
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { digest } from "../../platform/digest.js";
import { packagePath } from "../../platform/paths.js";
import type { ChosenChecks } from "../plan/choose-checks.js";

/** A shell or a tracer sets these anew for each command. */
const PASSING = /^(?:_|(?:OLD)?PWD|SHLVL|COLUMNS|LINES|TRACEPARENT|TRACESTATE|CREDENCE_DRIVEN)$/;
/** Variables that name folders from which code is loaded. */
const LIBRARY_PATHS = ["NODE_PATH", "PYTHONPATH", "RUBYLIB", "CLASSPATH", "VIRTUAL_ENV"];
const INSTALLS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];

function stampOf(path: string): string {
  try {
    const { ctimeMs, size } = statSync(path);
    return `${ctimeMs}:${size}`;
  } catch {
    return "";
  }
}

function sitePackages(prefix: string): string[] {
  try {
    return readdirSync(join(prefix, "lib"))
      .filter((name) => name.startsWith("py"))
      .flatMap((name) => ["site-packages", "dist-packages"].map((last) => join(prefix, "lib", name, last)));
  } catch {
    return [];
  }
}

function foldersIn(variable: string): string[] {
  return (process.env[variable] ?? "").split(delimiter).filter(isAbsolute);
}

function above(folder: string): string[] {
  return dirname(folder) === folder ? [] : [dirname(folder), ...above(dirname(folder))];
}

/** The folders outside the project from which its code may load more. */
export function libraryFolders(root: string): string[] {
  return [...LIBRARY_PATHS.flatMap(foldersIn), ...above(root).map((folder) => join(folder, "node_modules"))];
}

/** Changes with the environment, `.env`, the installed programs and packages, and Credence itself. It is quick. */
export function surroundingsStamp(
  root: string,
  { checks, config }: Pick<ChosenChecks, "checks" | "config">,
): string {
  const folders = new Set(["", ...checks.map((check) => (check.type === "command" && check.cwd) || "")]);
  const own = [".env", ".env.test", ".env.local", ...INSTALLS.map((name) => `node_modules/${name}`)];
  const named = [
    ...(config.scratch.copy ?? []),
    ...checks.flatMap((check) => (check.type === "schema" && check.file) || []),
  ];
  const programs = foldersIn("PATH");
  const prefixes = [
    ...[...folders].flatMap((folder) => [".venv", "venv"].map((name) => join(root, folder, name))),
    ...programs.map(dirname),
    join(homedir(), ".local"),
  ];
  const paths = [
    ...[...folders].flatMap((folder) => own.map((name) => join(root, folder, name))),
    ...named.map((path) => join(root, path)),
    ...programs,
    ...[...new Set(prefixes)].flatMap(sitePackages),
    packagePath("package.json"),
  ];
  const variables = Object.entries(process.env).filter(([name]) => !PASSING.test(name));
  return digest([paths.map(stampOf), variables.sort()]);
}
