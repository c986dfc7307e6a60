// Each interface as a sorted list of small facts. A program can rely on any of them, so none may ever go.
import type { Command } from "commander";
import { COMMANDS } from "../../src/cli/command-table.js";
import { createProgram } from "../../src/cli/program.js";

const sorted = (facts: string[]) => [...new Set(facts)].sort();

/** Each field's path and type. Null and empty lists say nothing of the type, so they promise only the field. */
export function jsonFacts(outputs: [string, unknown][]) {
  const walk = (path: string, value: unknown): string[] => {
    if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => walk(`${path}[]`, item))];
    if (value === null) return [path];
    if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
    return [path, ...Object.entries(value).flatMap(([key, item]) => walk(`${path}.${key}`, item))];
  };
  return sorted(outputs.flatMap(([command, json]) => walk(`${command} $`, json)));
}

/** Each command, flag and allowed value, and how many arguments a command can be called with. */
export async function commandFacts() {
  const walk = (path: string, command: Command): string[] => {
    const args = command.registeredArguments;
    const needed = args.filter((arg) => arg.required).length;
    return [
      ...Array.from({ length: args.length - needed + 1 }, (_, more) => `${path} takes ${needed + more}`),
      ...args.flatMap(
        (arg, index) => arg.argChoices?.map((choice) => `${path} #${index + 1}=${choice}`) ?? [],
      ),
      ...command.options.flatMap((option) => [
        `${path} ${option.long}${option.required ? " VALUE" : ""}${option.mandatory ? " (required)" : ""}`,
        ...(option.argChoices?.map((choice) => `${path} ${option.long}=${choice}`) ?? []),
      ]),
      ...command.commands.flatMap((child) => walk(`${path} ${child.name()}`, child)),
    ];
  };
  return sorted(walk("credence", await createProgram(Object.keys(COMMANDS))));
}

// biome-ignore lint/suspicious/noExplicitAny: an OpenAPI document is walked, not modelled
type Json = any;

/**
 * What a caller may rely on (`offers`), and what it must send (`demands`). A later document breaks
 * callers if it loses an offer, or adds a demand to something that it already offered.
 */
function apiFacts(document: Json) {
  const offers: string[] = [];
  const demands: string[] = [];
  const walk = (path: string, given: Json, isInput: boolean, seen: string[]): void => {
    if (!given || seen.includes(given.$ref)) return;
    if (given.$ref) {
      const target = document.components.schemas[given.$ref.split("/").at(-1)];
      walk(path, target, isInput, [...seen, given.$ref]);
      return;
    }
    offers.push(
      path,
      ...[given.type ?? []].flat().map((type) => `${path}: ${type}`),
      ...(given.enum ?? []).map((value: string) => `${path} = ${value}`),
    );
    for (const key of given.required ?? []) (isInput ? demands : offers).push(`${path} always has ${key}`);
    for (const [key, schema] of Object.entries(given.properties ?? {}))
      walk(`${path}.${key}`, schema, isInput, seen);
    for (const member of given.anyOf ?? given.oneOf ?? given.allOf ?? []) walk(path, member, isInput, seen);
    walk(`${path}[]`, given.items, isInput, seen);
  };
  for (const [route, methods] of Object.entries<Json>(document.paths)) {
    for (const [method, operation] of Object.entries<Json>(methods)) {
      const name = `${method.toUpperCase()} ${route}`;
      offers.push(name);
      for (const parameter of operation.parameters ?? []) {
        walk(`${name} ?${parameter.name}`, parameter.schema, true, []);
        if (parameter.required) demands.push(`${name} always has ${parameter.name}`);
      }
      walk(`${name} body`, operation.requestBody?.content["application/json"]?.schema, true, []);
      for (const [status, response] of Object.entries<Json>(operation.responses)) {
        walk(`${name} ${status}`, response.content?.["application/json"]?.schema, false, []);
      }
    }
  }
  return { offers: sorted(offers), demands: sorted(demands) };
}

export function lost(promised: string[], now: string[]) {
  const kept = new Set(now);
  return promised.filter((fact) => !kept.has(fact));
}

export function apiBreaks(promised: Json, now: Json) {
  const [before, after] = [apiFacts(promised), apiFacts(now)];
  const added = lost(after.demands, before.demands).filter((demand) =>
    before.offers.includes(demand.split(" always has ")[0] ?? ""),
  );
  return [...lost(before.offers, after.offers), ...added];
}
