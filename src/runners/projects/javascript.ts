import picomatch from "picomatch";
import { programOf } from "../../evidence/shell.js";
import { yamlData } from "../../platform/yaml-data.js";
import { type PackageJson, parsePackageJson, textsOf } from "../command/package-json.js";
import { TEST_SCRIPT } from "../shared/javascript.js";
import {
  type Detector,
  filesIn,
  folderOf,
  foldersWith,
  inFolder,
  isWithin,
  type Kind,
  type Project,
  runnerCommands,
  type Survey,
  viewOf,
} from "./project.js";
import { rewrites, scriptCall } from "./script-call.js";

const LOCKS = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
};
const SCRIPTS: Record<Kind, readonly string[]> = {
  build: ["build"],
  typecheck: ["typecheck", "type-check", "check-types", "check:types", "types:check", "tsc"],
  lint: ["lint", "lint:check"],
  test: ["test", "test:ci", "test:run", "test:unit", "tests"],
};
/** A script that never ends, or that does more than check the sources. */
const UNFIT: Record<Kind, RegExp> = {
  build: /--watch\b|\btsc\b.* -w\b|\b(docker|deploy|publish|electron-builder|eas)\b/,
  typecheck: /--watch\b| -w\b/,
  lint: /--watch\b/,
  test: /no test specified|\b(npm|pnpm|yarn) (ci|i|install|publish)\b|\b(jest|vitest)\b.* (-u|--update\w*)\b/,
};
/** A root script that only hands the job on to the workspaces. */
const FANS_OUT =
  /\b(turbo|lerna|nx|wsrun)\b|--workspaces?\b|\bnpm\b.* -ws?\b|\byarn workspaces?\b|\b(pnpm|bun)\b.*( -r\b|--recursive|--filter)/;

interface Package {
  folder: string;
  json: PackageJson;
}

async function workspaceFolders(survey: Survey, { folder, json }: Package): Promise<string[]> {
  let globs = json.workspaces;
  try {
    if (survey.has(inFolder(folder, "pnpm-workspace.yaml"))) {
      const data = yamlData((await survey.read(inFolder(folder, "pnpm-workspace.yaml"))) ?? "");
      globs = textsOf((data as { packages?: unknown } | null)?.packages);
    }
  } catch {
    // pnpm itself reports a broken file.
  }
  const wanted = globs
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => inFolder(folder, glob))
    .filter(Boolean);
  if (wanted.length === 0) return [];
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => inFolder(folder, glob.slice(1)));
  const isMember = picomatch(wanted, { ignore });
  return survey.files
    .filter((path) => path.endsWith("/package.json"))
    .map(folderOf)
    .filter((member) => member !== folder && isMember(member));
}

/** Under Yarn's Plug'n'Play there is no node_modules, and only Yarn can start a program. */
function isPlugAndPlay(survey: Survey, folder: string): boolean {
  return survey.onDisk(inFolder(folder, ".pnp.cjs"));
}

function declaredManager(survey: Survey, { folder, json }: Package): string {
  const locked = Object.entries(LOCKS).find(([file]) => survey.has(inFolder(folder, file)))?.[1];
  const manager = json.packageManager ?? locked ?? "npm";
  return Object.values(LOCKS).includes(manager) ? manager : "npm";
}

/** The project's own package manager if it is installed. npm can run the scripts of any that fills node_modules. */
function managerOf(survey: Survey, top: Package): string {
  if (isPlugAndPlay(survey, top.folder)) return "yarn";
  const manager = declaredManager(survey, top);
  return survey.onPath(manager) ? manager : "npm";
}

function environmentOf(survey: Survey, top: Package): Pick<Project, "sample" | "launch" | "setUp"> {
  const manager = declaredManager(survey, top);
  const isPnp = isPlugAndPlay(survey, top.folder);
  return {
    sample: "a.js",
    launch: ([program, ...args]) => [...(isPnp ? ["yarn"] : []), programOf(program), ...args],
    setUp: `${/^(pnpm|yarn)$/.test(manager) && !survey.onPath(manager) ? "corepack enable && " : ""}${manager} install`,
  };
}

async function commandsOf(
  survey: Survey,
  member: Package,
  top: Package,
  delegated: ReadonlySet<Kind>,
): Promise<Project["commands"]> {
  const { folder, json } = member;
  const manager = managerOf(survey, top);
  const prefix = isPlugAndPlay(survey, top.folder) ? "yarn " : "";
  const commands: Project["commands"] = [];
  for (const [kind, names] of Object.entries(SCRIPTS) as [Kind, string[]][]) {
    const fit = names.filter(
      (name) =>
        json.scripts[name]?.trim() && !UNFIT[kind].test(json.scripts[name]) && !rewrites(name, json.scripts),
    );
    const name = fit.find((each) => !/--watch(All)?(\s|$)/.test(json.scripts[each] ?? "")) ?? fit[0];
    const script = json.scripts[name ?? ""] ?? "";
    // A workspace often has a test script only so that a run over all of them finds one.
    const isFiller =
      kind === "test" &&
      member !== top &&
      /^(echo|exit|true)\b[^&]*(&& *exit 0)?$|--passWithNoTests/.test(script);
    if (isFiller && !filesIn(survey, folder).some((path) => TEST_SCRIPT.test(path))) continue;
    if (name && !(delegated.has(kind) && FANS_OUT.test(script))) {
      const run = scriptCall(manager, name, json.scripts, prefix !== "");
      commands.push({ kind, run, isDeclared: true });
    } else if (!name && kind === "test" && !delegated.has(kind)) {
      const view = viewOf(survey, folder);
      const sample = view.files.find((path) => TEST_SCRIPT.test(path));
      for (const run of sample ? await runnerCommands(view, sample) : [])
        commands.push({ kind, run: prefix + run });
    } else if (
      !name &&
      kind === "typecheck" &&
      !delegated.has(kind) &&
      survey.has(inFolder(folder, "tsconfig.json"))
    ) {
      const isChecked = [json.scripts.build, json.scripts.test, json.scripts.pretest].some((text) =>
        /\btsc\b/.test(text ?? ""),
      );
      const hasCompiler = prefix
        ? json.dependencies.includes("typescript")
        : [folder, top.folder].some((place) => survey.onDisk(inFolder(place, "node_modules/.bin/tsc")));
      if (hasCompiler && !isChecked) commands.push({ kind, run: `${prefix}tsc --noEmit` });
    }
  }
  return commands;
}

/** npm, pnpm, yarn and bun packages, each workspace on its own. */
export const detectJavascript: Detector = async (survey) => {
  const load = async (folders: readonly string[]): Promise<Package[]> => {
    const texts = await Promise.all(folders.map((folder) => survey.read(inFolder(folder, "package.json"))));
    return folders.flatMap((folder, index) => {
      const json = parsePackageJson(texts[index] ?? null);
      return json ? [{ folder, json }] : [];
    });
  };
  const tops = await load(foldersWith(survey, /^package\.json$/));
  const bare = tops.length === 0 ? parsePackageJson("{}") : null;
  if (bare) tops.push({ folder: "", json: bare });
  const projects: Project[] = [];
  for (const top of tops) {
    const tested = projects.filter(({ commands }) => commands.some(({ kind }) => kind === "test"));
    const isOwn = survey.onDisk(inFolder(top.folder, "node_modules"));
    if (projects.some(({ folder }) => folder === top.folder)) continue;
    if (!isOwn && tested.some(({ folder }) => isWithin(top.folder, folder))) continue;
    const members = await load(await workspaceFolders(survey, top));
    const environment = environmentOf(survey, top);
    const inner = await Promise.all(
      members.map(async (member) => ({
        ...environment,
        folder: member.folder,
        isMember: true,
        needs: members
          .filter(({ json }) => member.json.dependencies.includes(json.name ?? ""))
          .map(({ folder }) => folder),
        commands: await commandsOf(survey, member, top, new Set()),
      })),
    );
    const delegated = new Set(inner.flatMap(({ commands }) => commands.map(({ kind }) => kind)));
    const commands = await commandsOf(survey, top, top, delegated);
    if (commands.length > 0 || !bare)
      projects.push(...inner, { ...environment, folder: top.folder, needs: [], commands, coversAll: true });
  }
  return projects;
};
