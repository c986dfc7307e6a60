import { join } from "node:path";
import type { EventKind, HookAnswer, HookEvent } from "./hook-event.js";

export type Scope = "personal" | "shared";
export type Json = Record<string, unknown>;

/** What `init` gives each host as the hook's time limit. */
export const HOST_DEADLINE_MS = 600_000;

/** A host's own name for each event that it offers. */
export type EventNames = Partial<Record<EventKind, string>> & Record<"prompt" | "stop", string>;

/** Hooks that are entries in a JSON file. */
export interface JsonHooks {
  kind: "json";
  /** Whether handlers stand in groups, as `{hooks: [handler]}`. Files without groups carry a version. */
  grouped: boolean;
  handler(command: string): Json;
  /** Matches the tools that can change a file, the shell included. */
  editTools?: string;
  /** How long the host lets a handler run. */
  timeoutMs(handler: Json): number;
}

/** Hooks that are a program of ours, which the host loads. */
export interface PluginHooks {
  kind: "plugin";
  source(command: string): string;
}

/** What goes into `/confidence`, whatever its file's format. */
export interface CommandParts {
  /** Must stand in the file, to tell it from one of the user's own. */
  signature: string;
  summary: string;
  /** `words` is how the text refers to what the user typed. */
  instructions(words: string): string;
}

/** The turn that `doctor` plays. */
export interface SampleTurn {
  session: string;
  cwd: string;
  prompt: string;
  message: string;
}

/** How a host's `obstacles` looks around. It is handed in, so that the hook loads no parser. */
export interface Inspector {
  root: string;
  /** Where our hooks are registered. */
  scopes: readonly Scope[];
  /** The value that wins among JSON or TOML files, the most specific first. */
  setting(paths: readonly string[], ...key: string[]): Promise<{ value: unknown; path: string } | undefined>;
  /** Sends JSON-RPC lines to a program, and gives the result of the last. Undefined if there is none. */
  ask(argv: readonly string[], requests: readonly Json[]): Promise<unknown>;
  isOurs(command: string): boolean;
}

/** All that Credence knows of one agent that it can live in. The idle hook loads every host, so import little. */
export interface Host {
  /** As in `credence hook NAME`. */
  name: string;
  title: string;
  /** Its names on PATH. */
  programs: string[];
  /** The user's own settings folder. */
  home(env: NodeJS.ProcessEnv): string;
  /** Personal files are under `home`, and shared ones under the repository's root. */
  hooksFile: Record<Scope, string>;
  commandFile: Record<Scope, string>;
  events: EventNames;
  hooks: JsonHooks | PluginHooks;
  commandText(parts: CommandParts): string;
  /** How the user types the command, if not as `/confidence`. */
  invocation?: string;
  /** What the user must still do for hooks to run. */
  afterwards?: string;
  /** A way of running it in which hooks do not. */
  caveat?: string;
  /** What would make it skip the hooks that are registered. */
  obstacles?(inspector: Inspector): Promise<string[]>;

  /** It also runs the hooks in another host's settings, and `sent` tells its payloads from that one's. */
  alsoRuns?: { hooksOf: string; sent(payload: Json): boolean };
  /** Undefined for an event that the gate has no use for. */
  read(payload: Json, env: NodeJS.ProcessEnv): HookEvent | undefined;
  /** What to print, as JSON, in answer to `payload`. */
  reply(answer: HookAnswer, kind: EventKind | undefined, payload: Json): Json;
  /** The parts of an answer that it has no place for. */
  drops?: readonly (keyof HookAnswer)[];
  /** The closing message in a log that no transcript reader knows. Empty if it is not there yet. */
  closingMessage?(rows: readonly Json[]): string;

  /** A payload as it would send it. */
  samplePayload(kind: EventKind, turn: SampleTurn): Json;
  /** The script that it gives the shell, if it does not simply pipe the payload to the command. */
  shellScript?(command: string, payload: string): string;

  /** The command that registers `credence mcp` with it. */
  addMcp?(env: NodeJS.ProcessEnv): string;

  /** What it sets in its agent's shell: a flag, and the conversation's id where it gives one. */
  marks?: { flag: string; session?: string };
  /** Where it keeps conversations that `audit` can read. */
  transcriptFolders?(env: NodeJS.ProcessEnv): string[];
}

export function pathOf(host: Host, file: "hooksFile" | "commandFile", scope: Scope, root: string): string {
  return join(scope === "personal" ? host.home(process.env) : root, host[file][scope]);
}

/** A host's events in the order of a turn. */
export function eventsOf({ events }: Host): { kind: EventKind; name: string }[] {
  return (["prompt", "edit", "reply", "stop"] as const).flatMap((kind) => {
    const name = events[kind];
    return name ? { kind, name } : [];
  });
}
