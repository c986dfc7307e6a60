import { type Command, InvalidArgumentError } from "commander";
import type { Scope } from "../insight/history.js";
import { isCredenceError } from "../platform/errors.js";
import { findRepository } from "../platform/git.js";
import { wholeNumber } from "./options.js";

export interface ScopeOptions {
  all?: boolean;
  agent?: string;
  days?: number;
}

const DAY_MS = 24 * 60 * 60 * 1000;

export function addScopeOptions(command: Command): Command {
  return command
    .option("--all", "every project, not only this one")
    .option("--agent <name>", "only this agent's work")
    .option("--days <n>", "only the last n days", wholeNumber(1, 36_500));
}

/** Outside a repository, every project. */
export async function scopeOf(cwd: string, { all, agent, days }: ScopeOptions): Promise<Scope> {
  const scope = { agent, since: days === undefined ? undefined : Date.now() - days * DAY_MS };
  try {
    return all ? scope : { ...scope, project: (await findRepository(cwd)).project };
  } catch (error) {
    if (isCredenceError(error)) return scope;
    throw error;
  }
}

/** A commander parser for `5%` or `0.05`. */
export function share(text: string): number {
  const [, digits, percent] = /^(\d*\.?\d+) ?(%)?$/.exec(text.trim()) ?? [];
  const value = Number(percent ? `${digits}e-2` : digits);
  if (value > 0 && value < 1) return value;
  throw new InvalidArgumentError("Give a share above 0 and below 100%, such as 5% or 0.05.");
}

export function percent(value: number): string {
  return `${Number((value * 100).toFixed(1))}%`;
}
