import { existsSync } from "node:fs";
import { loadConfig, parseConfig } from "../../platform/config/config.js";
import { describeError } from "../../platform/errors.js";
import { findRepository } from "../../platform/git.js";
import { findProgram } from "../../platform/process.js";
import { withStore } from "../../platform/store/open.js";
import { HOSTS } from "../adapters/index.js";
import { eventsOf, type Host, pathOf, type Scope } from "../host.js";
import { type TrustedProject, trustedProject } from "../trust.js";
import { hookCommand, namesOneVersion } from "./hook-command.js";
import { type HooksFile, openHooks } from "./hooks-file.js";
import { inspector } from "./inspector.js";
import { findHosts } from "./install.js";
import { plannedCommands } from "./planned-commands.js";
import { probeHooks } from "./probe.js";

export interface Diagnosis {
  /** `repository`, `checks`, `store`, `agents`, or a host's name. */
  subject: string;
  /** A `problem` would let a false "done" through. */
  status: "ok" | "note" | "problem";
  detail: string;
}

/** The JSON of `credence doctor`. */
export interface DoctorResult {
  ok: boolean;
  results: Diagnosis[];
}

type Said = Omit<Diagnosis, "subject">;

interface Examination {
  root: string;
  trust: TrustedProject | undefined;
  budgetMs: number;
  signal: AbortSignal;
}

const SCOPES: readonly Scope[] = ["personal", "shared"];
const ok = (detail: string): Said => ({ status: "ok", detail });
const note = (detail: string): Said => ({ status: "note", detail });
const problem = (detail: string): Said => ({ status: "problem", detail });

function examineTrust(trust: TrustedProject | undefined): Said[] {
  if (!trust)
    return [
      problem("It is not trusted, so the hooks run nothing here. Run `credence init` or `credence trust`."),
    ];
  const mode = trust.mode === "warn" ? "only warns" : "is paused";
  return [
    trust.mode === "on"
      ? ok("Trusted, and the gate is on.")
      : problem(`The gate ${mode}. Run \`credence gate resume\`.`),
  ];
}

async function examineChecks({ root, trust }: Examination): Promise<Said[]> {
  const config = await loadConfig(root);
  const names = (await plannedCommands(root, config)).map(({ name }) => name);
  const leftOut = names.filter((name) => config.hook.skip.includes(name) || trust?.slow.includes(name));
  const kept = names.filter((name) => !leftOut.includes(name));
  return [
    kept.length > 0
      ? ok(kept.join(", "))
      : note(
          "No command runs in a turn, so only the diff is judged. Name a quick one under `verify` in credence.yaml.",
        ),
    ...(leftOut.length > 0 ? [note(`Left out of a turn: ${leftOut.join(", ")}.`)] : []),
  ];
}

async function examineFile(
  host: Host,
  scope: Scope,
  file: HooksFile,
  { trust, budgetMs, signal }: Examination,
): Promise<Said[]> {
  const mend = `Run \`credence init${scope === "shared" ? " --shared" : ""}\`.`;
  const hooks = [];
  const notes: Said[] = [];
  for (const { kind, name } of eventsOf(host)) {
    const found = file.registered(name);
    if (found) hooks.push({ kind, name, ...found });
    else if (kind === "edit") notes.push(note(`A skipped test is not noticed until the turn ends. ${mend}`));
    else return [problem(`${file.path} has no ${name} hook. ${mend}`)];
  }
  const limit = hooks.at(-1)?.timeoutMs ?? 0;
  if (!(limit > budgetMs)) {
    const why = `ends the hook after ${limit / 1000} s, but its checks may take ${budgetMs / 1000} s`;
    return [problem(`${file.path} ${why}. ${mend}`)];
  }
  if (scope === "shared" && !findProgram("credence"))
    return [problem(`${file.path} does nothing, because \`credence\` is not on PATH.`)];
  const usual = [hookCommand(host, scope), `${hookCommand(host, scope)} || exit 1`];
  if (scope === "shared" && !trust && hooks.some(({ command }) => !usual.includes(command))) {
    const why = "holds commands of the repository's own, which were not tried because it is not trusted";
    return [note(`${file.path} ${why}.`)];
  }
  const failure = await probeHooks(host, hooks, signal);
  if (failure) return [problem(`${file.path}: ${failure}. ${mend}`)];
  if (hooks.some(({ command }) => namesOneVersion(command)))
    notes.push(note(`The hooks name one version of Node, which its next upgrade removes. ${mend}`));
  return [ok(`The hooks in ${file.path} blocked a false "done".`), ...notes];
}

async function examineHost(host: Host, examination: Examination): Promise<Said[]> {
  const { root } = examination;
  const said: Said[] = [];
  const scopes: Scope[] = [];
  for (const scope of SCOPES) {
    const file = await openHooks(host, pathOf(host, "hooksFile", scope, root));
    if (!eventsOf(host).some(({ name }) => file.registered(name))) continue;
    scopes.push(scope);
    said.push(...(await examineFile(host, scope, file, examination)));
  }
  if (scopes.length === 0)
    return findHosts(root).includes(host)
      ? [note(`It has no hooks. Run \`credence init --host ${host.name}\`.`)]
      : [];
  const hasCommand = SCOPES.some((scope) => existsSync(pathOf(host, "commandFile", scope, root)));
  const obstacles = (await host.obstacles?.(inspector(root, scopes))) ?? [];
  return [
    ...said,
    ...obstacles.map(problem),
    ...(host.caveat ? [note(host.caveat)] : []),
    ...(hasCommand ? [] : [note("/confidence is missing. Run `credence init`.")]),
  ];
}

/** Looks at everything between an agent's false "done" and a block. It changes no settings. */
export async function doctor(
  cwd: string,
  { signal, progress }: { signal: AbortSignal; progress(line: string): void },
): Promise<DoctorResult> {
  const { root, project } = await findRepository(cwd);
  const { budgetMs } = (await loadConfig(root).catch(() => parseConfig(""))).hook;
  const examination = { root, trust: trustedProject(project), budgetMs, signal };
  const results: Diagnosis[] = [];
  async function look(subject: string, examine: () => Promise<Said[]> | Said[]): Promise<void> {
    const said = await Promise.resolve(examine()).catch((error: unknown) => [
      problem(describeError(error).message),
    ]);
    signal.throwIfAborted();
    results.push(...said.map((one) => ({ subject, ...one })));
  }
  await look("repository", () => examineTrust(examination.trust));
  await look("checks", () => examineChecks(examination));
  await look("store", () => withStore(async () => [ok("The journal and the inbox can be opened.")]));
  const before = results.length;
  progress("Trying the hooks");
  for (const host of HOSTS) await look(host.name, () => examineHost(host, examination));
  if (results.slice(before).every(({ status }) => status === "note"))
    await look("agents", () => [problem("No agent has working hooks. Run `credence init`.")]);
  return { ok: results.every(({ status }) => status !== "problem"), results };
}
