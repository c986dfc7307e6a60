import { setImmediate } from "node:timers/promises";
import { loadConfig } from "../platform/config/config.js";
import { CredenceError } from "../platform/errors.js";
import type { LanguageModel } from "../platform/models/language-model.js";
import { localModels } from "../platform/models/local/installed.js";
import type { LocalModels } from "../platform/models/local-models.js";
import type { Database } from "../platform/store/database.js";
import { userName } from "../platform/user.js";
import type { Level, Progress } from "./types.js";

export interface TokenLimits {
  total: number;
  perOperation: number;
}

export const DEFAULT_LIMITS: TokenLimits = { total: 200_000, perOperation: 16_000 };

/** What every research function works with. The models that are present decide the level. */
export interface ResearchContext {
  db: Database;
  local?: LocalModels;
  model?: LanguageModel;
  limits?: TokenLimits;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Offered what long work has done so far, as plain data, in case its process has to be killed. */
  onCheckpoint?: (state: () => unknown) => void | Promise<void>;
  /** Whose edits and drafts these are. Default: the user at the keyboard. */
  by?: string;
}

export interface ContextOptions
  extends Pick<ResearchContext, "db" | "signal" | "onProgress" | "onCheckpoint" | "by"> {
  /** Where to look for credence.yaml. Without it there is no language model, and the budgets are the defaults. */
  cwd?: string;
  /** Default: the highest that is set up. */
  level?: Level;
}

/** Finds what is installed and configured. Models load only when they are first used. */
export async function researchContext({ cwd, level, ...rest }: ContextOptions): Promise<ResearchContext> {
  const config = cwd === undefined ? undefined : await loadConfig(cwd);
  const local = level === 1 ? undefined : await localModels();
  const spec = (level ?? 3) === 3 ? config?.model : undefined;
  if (level === 2 && !local)
    throw new CredenceError("level-unavailable", "Level 2 needs local models. Run `credence models pull`.");
  if (level === 3 && !spec)
    throw new CredenceError(
      "level-unavailable",
      "Level 3 needs a language model. Set `model` in credence.yaml.",
    );
  return {
    ...rest,
    local,
    model:
      spec && config && cwd
        ? (await import("../agents/configured-model.js")).configuredModel(config, cwd)
        : undefined,
    limits: {
      total: config?.research?.maxTokens ?? DEFAULT_LIMITS.total,
      perOperation: config?.research?.maxTokensPerOperation ?? DEFAULT_LIMITS.perOperation,
    },
  };
}

/** The level at which passages are found and judged. A language model never does either. */
export function judgingLevel(context: ResearchContext): Level {
  return context.local ? 2 : 1;
}

export function report(
  context: ResearchContext,
  role: Progress["role"],
  message: string,
  loop: number | null = null,
  share?: number,
): void {
  context.onProgress?.({ role, loop, message, ...(share !== undefined && { share }) });
}

export function authorOf({ by }: ResearchContext): string {
  return by ?? userName();
}

/** A place at which long work can stop. SQLite never waits, so without this pause no signal would be heard. */
export async function checkpoint(context: ResearchContext, state: () => unknown): Promise<void> {
  await context.onCheckpoint?.(state);
  await setImmediate();
  context.signal?.throwIfAborted();
}
