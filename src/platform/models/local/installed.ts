import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { credenceHome } from "../../paths.js";
import type { LocalModels } from "../local-models.js";
import type { ModelSet } from "./catalog.js";
import { openEmbedder, openEntailer, openReranker } from "./encoders.js";
import { readModelJson } from "./model.js";
import { openReader } from "./reader.js";

export const MANIFEST = "models.json";

export function modelsRoot(): string {
  return join(credenceHome(), "models");
}

export function modelFolder(root: string, source: string): string {
  return join(root, source.replace(/[^\p{L}\p{N}._-]+/gu, "--").slice(-200));
}

export async function installedSet(root: string = modelsRoot()): Promise<ModelSet | undefined> {
  return existsSync(join(root, MANIFEST)) ? readModelJson<ModelSet>(root, MANIFEST) : undefined;
}

export async function openSet(root: string, set: ModelSet): Promise<LocalModels> {
  return {
    embedder: await openEmbedder(root, modelFolder(root, set.embedder), set.embedder),
    entailer: await openEntailer(root, modelFolder(root, set.entailment), set.entailment),
    reranker: set.reranker ? openReranker(root, modelFolder(root, set.reranker), set.reranker) : undefined,
    selector: set.selector ? openReranker(root, modelFolder(root, set.selector), set.selector) : undefined,
    reader: set.reader ? openReader(root, modelFolder(root, set.reader), set.reader) : undefined,
    multilingual: set.multilingual,
  };
}

let current: { key: string; models: LocalModels } | undefined;

/** The pulled models, if any. A long-lived process keeps them loaded until another set is pulled. */
export async function localModels(root: string = modelsRoot()): Promise<LocalModels | undefined> {
  const set = await installedSet(root);
  if (!set) return undefined;
  const key = JSON.stringify([root, set]);
  if (current?.key !== key) current = { key, models: await openSet(root, set) };
  return current.models;
}

export async function removeModels(root: string = modelsRoot()): Promise<void> {
  await rm(root, { recursive: true, force: true });
}
