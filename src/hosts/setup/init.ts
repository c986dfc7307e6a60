import type { Check } from "../../platform/config/check.js";
import { type Config, loadConfig } from "../../platform/config/config.js";
import { editConfig } from "../../platform/config/edit.js";
import type { ConfigChange } from "../../platform/config/own-edits.js";
import { findRepository } from "../../platform/git.js";
import type { CheckStatus } from "../../records/verdict.js";
import { runBaseline } from "../../verify/oracles/command/baseline.js";
import type { Host, Scope } from "../host.js";
import { saveTrust } from "../trust.js";
import { findHosts, type InstalledHost, prepareInstall } from "./install.js";
import { plannedCommands } from "./planned-commands.js";

export interface InitCheck {
  name: string;
  run: string;
  status: CheckStatus;
  detail: string;
  durationMs: number;
  failing: string[];
  /** Too slow for a turn, and so left to the background, `verify` and CI. */
  slow: boolean;
}

/** What `init` puts to the user. Each may reject, to stop it. */
export interface InitDialogue {
  /** Before anything of the repository's runs. */
  start(plan: { hosts: Host[]; commands: string[] }): Promise<void>;
  recordFailures(failing: readonly string[]): Promise<boolean>;
  addStrength(): Promise<boolean>;
}

export interface InitOptions {
  cwd: string;
  scope: Scope;
  /** Default: those that are found. */
  hosts?: readonly Host[];
  /** False skips the trial run of the checks. */
  run: boolean;
  dialogue: InitDialogue;
  signal: AbortSignal;
  progress(line: string): void;
}

/** The JSON of `credence init`. */
export interface InitResult {
  project: string;
  trusted: true;
  scope: Scope;
  hosts: InstalledHost[];
  checks: InitCheck[];
  /** The failures that this run recorded. */
  knownFailures: string[];
  strength: boolean;
  /** What is left for the user to do. */
  next: string[];
}

/** The quickest checks that fit a turn together stay in it. A failure runs its check again, so each must leave room. */
function tooSlow(checks: readonly Pick<InitCheck, "name" | "durationMs">[], budgetMs: number): string[] {
  let spent = 0;
  return checks
    .toSorted((a, b) => a.durationMs - b.durationMs)
    .flatMap(({ name, durationMs }) => {
      spent += durationMs;
      return spent > budgetMs * 0.75 ? name : [];
    });
}

function withStrength({ verify }: Config): ConfigChange {
  const strength: Check = { type: "strength" };
  return verify
    ? { path: ["verify", verify.length], value: strength }
    : { path: ["verify"], value: [strength] };
}

function nextSteps(
  chosen: readonly Host[],
  hosts: readonly InstalledHost[],
  checks: readonly InitCheck[],
  unrecorded: number,
): string[] {
  return [
    hosts.length === 0 &&
      "No agent was found. Install one and run `credence init` again, or name it with --host.",
    ...chosen.flatMap(({ title, afterwards, caveat }, index) => [
      hosts[index]?.changed && (afterwards ?? caveat),
      !hosts[index]?.command && `${title} already has a /confidence of yours, which was left as it is.`,
    ]),
    checks.length === 0 &&
      "No checks were found, so little can be verified. Name a command under `verify` in credence.yaml.",
    unrecorded > 0 &&
      "Some tests fail already. `credence init --known-failures` records them, so that they hold no work up.",
  ].filter((step) => typeof step === "string");
}

/** Sets the gate up in one repository. It can run again, and writes nothing until every question is answered. */
export async function init(options: InitOptions): Promise<InitResult> {
  const { dialogue, scope, signal, progress } = options;
  const { root, project } = await findRepository(options.cwd);
  const config = await loadConfig(root);
  const chosen = [...new Set(options.hosts ?? findHosts(root))];
  await prepareInstall(chosen, scope, root);
  const commands = await plannedCommands(root, config);
  await dialogue.start({ hosts: chosen, commands: commands.map(({ run }) => run) });

  const tried = options.run ? await runBaseline({ cwd: root, checks: commands, signal, progress }) : [];
  const whole = tried.filter(
    ({ name }) => !commands.some((command) => command.name === name && command.selects),
  );
  const slow = tooSlow(whole, config.hook.budgetMs);
  const checks = commands.map(({ name, run }): InitCheck => {
    const {
      status = "skipped",
      detail = "not run",
      durationMs = 0,
      failing = [],
    } = tried.find((result) => result.name === name) ?? {};
    return { name, run, status, detail, durationMs, failing, slow: slow.includes(name) };
  });
  const failing = [...new Set(checks.flatMap((check) => check.failing))].filter(
    (id) => !config.knownFailures.includes(id),
  );
  const knownFailures = failing.length > 0 && (await dialogue.recordFailures(failing)) ? failing : [];
  const hasStrength = config.verify?.some(({ type }) => type === "strength") ?? false;
  const addsStrength = !hasStrength && commands.length > 0 && (await dialogue.addStrength());
  signal.throwIfAborted();

  // Read again, because a host may have rewritten its settings while the checks ran.
  const install = await prepareInstall(chosen, scope, root);
  const changes = [
    ...(knownFailures.length > 0
      ? [{ path: ["knownFailures"], value: [...config.knownFailures, ...knownFailures] }]
      : []),
    ...(addsStrength ? [withStrength(config)] : []),
  ];
  if (changes.length > 0) await editConfig(root, changes);
  const hosts = await install();
  saveTrust(project, options.run ? { slow } : {});
  const next = nextSteps(chosen, hosts, checks, failing.length - knownFailures.length);
  return {
    project,
    trusted: true,
    scope,
    hosts,
    checks,
    knownFailures,
    strength: hasStrength || addsStrength,
    next,
  };
}
