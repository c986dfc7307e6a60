import { yamlData } from "../../../../platform/yaml-data.js";
import { list, substitute, table, text, texts, variables } from "../data.js";
import { type Source, type Step, UNKNOWN, type Variables } from "../source.js";

const ON_EVERY_CHANGE = ["push", "pull_request", "merge_group", "workflow_call"];
/** Another system, or a toolchain that the user is unlikely to have. */
const ELSEWHERE = /windows|macos|nightly|\bbeta\b/i;
const MAX_COMBINATIONS = 64;

/** A matrix's values by the names that expressions use, such as `matrix.target.flags`. */
function flatten(value: unknown, name: string): [string, string][] {
  const own = text(value);
  if (own !== undefined) return [[name, own]];
  return Object.entries(table(value)).flatMap(([key, inner]) => flatten(inner, `${name}.${key}`));
}

function combinations(matrix: unknown): Variables[] {
  const { include, exclude, ...axes } = table(matrix);
  let rows: Variables[] = [{}];
  for (const [name, values] of Object.entries(axes)) {
    const cells = list(values).map((value) => Object.fromEntries(flatten(value, `matrix.${name}`)));
    const near = cells.filter((cell) => !ELSEWHERE.test(Object.values(cell).join(" ")));
    rows = rows.flatMap((row) => near.map((cell) => ({ ...row, ...cell }))).slice(0, MAX_COMBINATIONS);
  }
  const excluded = list(exclude).map((entry) => flatten(entry, "matrix"));
  rows = rows.filter((row) => !excluded.some((pairs) => pairs.every(([name, value]) => row[name] === value)));
  const added = list(include)
    .map((entry) => Object.fromEntries(flatten(entry, "matrix")))
    .filter((row) => !ELSEWHERE.test(Object.values(row).join(" ")))
    .map((row) => ({ ...rows[0], ...row }));
  return [...(added.length > 0 && Object.keys(axes).length === 0 ? [] : rows), ...added].slice(
    0,
    MAX_COMBINATIONS,
  );
}

/** A condition is taken to hold, unless one of its `&&` terms is a plain comparison that does not. */
function holds(condition: unknown, row: Variables): boolean {
  const terms = (text(condition) ?? "").replace(/^\$\{\{|\}\}$/g, "");
  if (terms.includes("||")) return true;
  return terms.split("&&").every((term) => {
    const [, name = "", operator, value] = /^([\w.-]+) *([=!]=) *'([^']*)'$/.exec(term.trim()) ?? [];
    const actual = name.startsWith("matrix.")
      ? (row[name] ?? "")
      : name === "runner.os"
        ? "Linux"
        : undefined;
    return term.trim() !== "false" && (actual === undefined || (actual === value) === (operator === "=="));
  });
}

/** An action such as `owner/TOOL` with the inputs `command` and `args` runs that tool. */
function scriptOf(step: Record<string, unknown>): string | undefined {
  const { command, args } = table(step.with);
  const tool = /^[^/]+\/([\w-]+)@/.exec(text(step.uses) ?? "")?.[1];
  return text(step.run) ?? (tool && text(command) && `${tool} ${command} ${text(args) ?? ""}`);
}

function stepsOf(workflow: Record<string, unknown>, job: Record<string, unknown>, row: Variables): Step[] {
  const defaults = { ...table(workflow, "defaults", "run"), ...table(job, "defaults", "run") };
  return list(job.steps).flatMap((entry) => {
    const step = { ...defaults, ...table(entry) };
    const script = scriptOf(step);
    const isShell = /^((ba)?sh\b|$)/.test(text(step.shell) ?? "");
    if (!script || !isShell || step["continue-on-error"] === true || !holds(step.if, row)) return [];
    const env = variables(workflow.env, job.env, step.env);
    const fill = (line: string): string =>
      substitute(line, /\$\{\{([^{}]*)\}\}/g, (name) =>
        /^matrix\.[\w.-]+$/.test(name) ? (row[name] ?? "") : (env[name.replace(/^env\./, "")] ?? UNKNOWN),
      );
    return {
      run: fill(script),
      cwd: fill(text(step["working-directory"]) ?? "."),
      env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)])),
    };
  });
}

/** GitHub Actions, and the services that read the same format. A job that needs a service container is left out. */
export const github: Source = {
  files: /^\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/,
  read(yaml) {
    const workflow = table(yamlData(yaml));
    const events = [...texts(workflow.on), ...Object.keys(table(workflow.on))];
    const { tags, branches } = table(workflow, "on", "push");
    const isWanted = (event: string): boolean =>
      ON_EVERY_CHANGE.includes(event) && !(event === "push" && tags && !branches);
    const jobs = Object.values(events.some(isWanted) ? table(workflow.jobs) : {})
      .map((job) => table(job))
      .filter((job) => !job.services && job["continue-on-error"] !== true)
      .filter((job) => !ELSEWHERE.test(texts(job["runs-on"]).join(" ")));
    const steps = jobs.flatMap((job) =>
      combinations(table(job.strategy).matrix)
        .filter((row) => holds(job.if, row))
        .flatMap((row) => stepsOf(workflow, job, row)),
    );
    return { steps };
  },
};
