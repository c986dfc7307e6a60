// Whether what a task names is in the project, and whether a name fits several things.
import { closest, distance } from "fastest-levenshtein";
import { baseName, isTestPath } from "../../languages/paths.js";
import { type Mention, mentionsIn } from "./mentions.js";
import type { Project } from "./project.js";
import type { Finding, Lookup, Request } from "./request.js";

/** The file in which each task runner's tasks are listed. */
const TASK_FILES: Readonly<Record<string, RegExp>> = {
  make: /makefile$|\.mk$/i,
  just: /justfile$|\.just$/i,
  task: /taskfile[\w.]*$/i,
  mise: /mise[\w./-]*$/,
};
const DEFINES =
  "(?:def|function\\*?|func(?: \\([^()\\n]{0,80}\\))?|fn|fun|class|struct|interface|type|enum|trait|^(?:export )?const)";
const DECLARES_TABLE =
  "(?:table\\w*|model|entity|collection|from|into|join|update|class)\\W{1,6}(?:if not exists\\W+|name\\W+|\\w+\\.)?";
const SHOWN = 3;

function listed(paths: readonly string[]): string {
  return `${paths.slice(0, SHOWN).join(", ")}${paths.length > SHOWN ? ` and ${paths.length - SHOWN} more` : ""}`;
}

function patternOf({ kind, name }: Mention): RegExp {
  if (kind === "flag") return new RegExp(name.slice(2).replaceAll("-", "[-_]?"), "i");
  if (kind === "symbol") return new RegExp(`\\b${name}\\b`);
  const stem = `${name.replace(/(?:ies|es|s|y)$/, "").replaceAll("_", "_?")}(?:ies|es|s|e|y)?`;
  return new RegExp(`${DECLARES_TABLE}${stem}\\b|${stem}_?table`, "i");
}

async function placesOf(mention: Mention, project: Project): Promise<string[]> {
  const { kind, name } = mention;
  const files = project.files ?? [];
  if (kind === "file") {
    if (project.exists(name)) return [name];
    return files.filter((file) => file.endsWith(`/${name}`));
  }
  if (kind !== "command") return project.search(patternOf(mention));
  const [runner = "", task = ""] = [name.split(" ")[0], name.split(" ").at(-1)];
  const isList = TASK_FILES[runner] ?? /package\.json$/;
  const scripts = files.filter((file) => isList.test(file) && file.replaceAll("/", ":").includes(`:${task}`));
  return [
    ...scripts,
    ...(await project.search(new RegExp(`(?<![\\w-])${task}(?![\\w-])`))).filter((file) => isList.test(file)),
  ];
}

async function nearestTo({ kind, name }: Mention, project: Project): Promise<string | undefined> {
  const files = project.files ?? [];
  const moved =
    kind === "file" && files.find((file) => baseName(file).toLowerCase() === baseName(name).toLowerCase());
  if (moved) return moved;
  const candidates =
    kind === "file"
      ? files.map((file) => (name.includes("/") ? file : baseName(file)))
      : kind === "symbol"
        ? await project.namesLike(name)
        : [];
  const near = candidates.length > 0 ? closest(name, candidates) : "";
  const bare = (text: string): string => text.toLowerCase().replaceAll("_", "");
  return near && distance(bare(name), bare(near)) <= Math.min(3, name.length / 4) ? near : undefined;
}

async function missing(mention: Mention, { isBrief }: Request, project: Project): Promise<Finding> {
  const { kind, name } = mention;
  const near = await nearestTo(mention, project);
  const text = {
    file: `${name} does not exist`,
    table: `There is no ${name} table in the project`,
    command: `The project has no \`${name}\``,
  }[kind as string];
  return {
    kind: `missing-${kind === "flag" ? "symbol" : kind}`,
    text: text ?? `There is no ${name} in the project`,
    score: isBrief ? 0.45 : 0.75,
    question: near ? `Did you mean ${near}?` : `What is meant, or should ${name} be created?`,
    topic: `what is meant by ${name}`,
  };
}

/** `targets` are the source files that the task is about. */
export async function lookUpNames(
  request: Request,
  project: Project,
): Promise<{ lookups: Lookup[]; targets: string[] }> {
  const lookups: Lookup[] = [];
  const targets = new Set<string>();
  const mentions = project.files ? mentionsIn(request).filter(({ role }) => role !== "new") : [];
  let absent = 0;
  // Files come first, since a file that is named settles which of several symbols is meant.
  for (const mention of mentions.sort((a, b) => Number(b.kind === "file") - Number(a.kind === "file"))) {
    const { kind, name, role, owner } = mention;
    const places = await placesOf(mention, project);
    if (places.length === 0) {
      // A long report also names the things of its examples, and of other projects.
      const isMeant = request.isBrief || mention.isOrdered;
      const isSure =
        isMeant &&
        role === "existing" &&
        !request.context.includes(name) &&
        (kind === "file" || (await project.isReadWhole()));
      if (isSure && absent++ < SHOWN) lookups.push(await missing(mention, request, project));
      continue;
    }
    const defining = (symbol: string, among: string[]): Promise<string[]> =>
      project.search(new RegExp(`${DEFINES} +${symbol}\\b`, "m"), among);
    const all = kind === "symbol" ? await defining(name, places) : [];
    const definitions = owner && all.length > 1 ? await defining(owner, all) : all;
    const homes = kind === "file" ? places : definitions.filter((file) => !isTestPath(file));
    const meant = homes.filter(
      (file) =>
        targets.has(file) ||
        file
          .split("/")
          .slice(0, -1)
          .some((folder) => folder.length > 3 && request.known.includes(folder.toLowerCase())),
    );
    const [home, other] = meant.length > 0 ? meant : homes;
    if (role !== "existing") continue;
    if (other && request.isBrief && !(kind === "symbol" && targets.size > 0)) {
      const text = `${name} fits ${homes.length} ${kind === "file" ? "files" : "definitions"}: ${listed(homes)}`;
      lookups.push({
        kind: "ambiguous-name",
        text,
        score: 0.55,
        question: `Which ${name} is meant?`,
        topic: `which ${name} is meant`,
      });
      continue;
    }
    if (home && !other) targets.add(home);
    if (name !== home) lookups.push({ fact: `${name} is in ${listed(home && !other ? [home] : places)}.` });
  }
  return { lookups, targets: [...targets] };
}
