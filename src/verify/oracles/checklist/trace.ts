import { termSet } from "../../../text/similarity.js";
import type { ChangedFile } from "../../change/change.js";

/** `missing`: something that the requirement names is plainly not there. `silent`: it names nothing, and none of its words is there. `unknown`: words alone cannot tell. */
export type Trace = { status: "found" | "missing" | "silent" | "unknown"; why: string };

const PATH =
  /(?<![\w./-])(?:[\w.-]+\/)*[\w-][\w.-]*\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|c|h|cpp|cs|sh|md|rst|txt|json|ya?ml|toml|html|css|sql)\b/g;
const FRAMEWORK = /^(?:node|next|nuxt|vue|react|express|three|d3|chart)\.js$/i;
const NAME = /`([\w.$-]{2,})(?:\([^`]*\))?`|(?<![\w-])(--[a-z][\w-]+)|\b([A-Za-z_]\w+)\(/g;
const FORBIDS =
  /^(?:don't|do not|never|no |without|avoid|keep|leave)\b|\b(?:must|should) not\b|\b(?:unchanged|untouched|still)\b/i;
const HANDS_OFF = /\b(?:touch|change|modify|edit|alter|unchanged|untouched|alone)\b/i;
const REMOVES = /^(?:also )?(?:remove|delete|drop|rename|replace|move)\b/i;
const REFERS = /\b(?:like|as in|see|similar to|same as|following|based on|from|using|run|pass(?:es)?)\b/i;
/** Words that many requirements share, and that say nothing about this one. */
const GENERIC: ReadonlySet<string> = termSet(
  `add allow also change check clean code correct create ensure existing file fix function handle implement improve
  include make method need new pass proper refactor return support sure test tests update use work write`,
);
const KINDS_OF_FILE: readonly (readonly [RegExp, RegExp, string])[] = [
  [/\breadme\b/i, /(?:^|\/)readme/i, "the README"],
  [/\bchange ?log\b/i, /(?:^|\/)(?:change(?:log|s|set)|history|news|\.changeset)/i, "the changelog"],
  [/^(?:also )?(?:add|write|include)\b(?: \S+){0,3} tests?\b/i, /test|spec|\.rs$/i, "a test"],
];

function spaced(code: string): string {
  return code.replace(/([a-z\d])([A-Z])/g, "$1 $2");
}

/** Looks for the marks that meeting each requirement would have left in the changed files. It never proves one met. */
export function createTracer(files: readonly ChangedFile[]): (requirement: string) => Trace {
  const text = files.map((file) => `${file.path}\n${file.after ?? ""}`).join("\n");
  const vocabulary = termSet(spaced(text));
  const touches = (path: string): boolean =>
    files.some((file) =>
      [file.path, file.oldPath].some((known) =>
        `/${known}`.toLowerCase().endsWith(`/${path.replace(/^\.\//, "").toLowerCase()}`),
      ),
    );

  return (requirement) => {
    const paths = (requirement.match(PATH) ?? []).filter((path) => !FRAMEWORK.test(path));
    if (FORBIDS.test(requirement)) {
      const touched = HANDS_OFF.test(requirement) ? paths.find(touches) : undefined;
      return touched
        ? { status: "missing", why: `${touched} was changed` }
        : { status: "unknown", why: "it says what must not happen" };
    }
    const refers = REFERS.test(requirement);
    if (paths.length > 0 && !refers && !paths.some(touches))
      return { status: "missing", why: `${paths[0]} was not changed` };
    for (const [mention, path, what] of KINDS_OF_FILE) {
      if (!mention.test(requirement) || refers) continue;
      if (!files.some((file) => path.test(file.path)))
        return { status: "missing", why: `no change touches ${what}` };
    }
    if (REMOVES.test(requirement)) return { status: "unknown", why: "what was removed leaves no mark" };
    const rest = requirement.replace(PATH, " ");
    const names = [...rest.matchAll(NAME)].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
    // A flag may be declared as `dry_run` or `dryRun`, and a method without its owner.
    const isNamed = (name: string): boolean =>
      new RegExp(
        (name.split(".").at(-1) ?? "").replace(/^-+/, "").replace(/[-_]/g, "[-_]?").replaceAll("$", "\\$"),
        "i",
      ).test(text);
    const absent = names.filter((name) => !isNamed(name));
    if (names.length > absent.length) return { status: "found", why: "the changed files name it" };
    if (absent.length > 0 && !refers)
      return { status: "missing", why: `no changed file mentions ${absent[0]}` };
    if (paths.some(touches) || KINDS_OF_FILE.some(([mention]) => mention.test(requirement)))
      return { status: "found", why: "its file was changed" };
    const own = [...termSet(spaced(rest))].filter((term) => !GENERIC.has(term));
    const found = own.filter((term) => vocabulary.has(term)).length;
    if (own.length >= 2 && found === 0)
      return { status: "silent", why: "none of its words is in the changed files" };
    return found * 2 > own.length
      ? { status: "found", why: "its words are in the changed files" }
      : { status: "unknown", why: "its words say too little" };
  };
}
