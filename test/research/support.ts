import { join } from "node:path";
import type { CompletionRequest, LanguageModel } from "../../src/platform/models/language-model.js";
import type { Database } from "../../src/platform/store/database.js";
import { openStore } from "../../src/platform/store/open.js";
import { addPaths, type ResearchContext } from "../../src/research/index.js";
import { TOOLS } from "../support/places.js";
import { type Files, ROOT, tempFolder, writeFiles } from "../support/project.js";

export const NOTES = join(ROOT, "examples/research");
export const MODELS = join(TOOLS, "research-home/models");
export const MULTILINGUAL_MODELS = join(TOOLS, "research-home-multilingual/models");

export const COOLING =
  "Street trees cool a city by shading pavements and by evaporating water from their leaves.";
export const GERMAN =
  "Die Honigbiene leidet unter der Hitze in der Stadt. Bei großer Hitze fliegen die Bienen nicht aus, und das Volk sammelt weniger Honig.";

export function note(metadata: Record<string, unknown>, text: string) {
  return `---\n${Object.entries(metadata)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("")}---\n\n${text}\n`;
}

/** A knowledge base of these files, or of the sample notes. */
export async function library(files?: Files, more: Partial<ResearchContext> & { db?: Database } = {}) {
  const context: ResearchContext = { ...more, db: more.db ?? (await openStore(":memory:")) };
  const folder = files ? tempFolder("notes") : NOTES;
  if (files) writeFiles(folder, files);
  const add = () => addPaths(context, { paths: [folder] });
  return { context, folder, add, added: await add() };
}

export type Role = "FrontDesk" | "Researcher" | "RePlanner" | "Editor";

export function roleOf(system = "") {
  return /^You are the (\w+)/.exec(system)?.[1] as Role;
}

/** A model that answers each role with what `reply` gives, and reports no usage. */
export function modelOf(reply: (role: Role, request: CompletionRequest) => unknown): LanguageModel {
  return {
    name: "scripted",
    async complete(request) {
      const answer = reply(roleOf(request.system), request);
      return {
        status: "done",
        text: typeof answer === "string" ? answer : JSON.stringify(answer),
        usage: null,
        cutShort: false,
      };
    },
  };
}
