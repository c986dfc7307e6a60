import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { credenceHome } from "../../paths.js";
import type { LocalModels } from "../local-models.js";
import { openEmbedder, openEntailer, readModelJson } from "./encoders.js";

/** Each model is a hub name or the folder that it was taken from. */
export interface ModelPair {
  embedder: string;
  entailment: string;
  multilingual: boolean;
}

export const MANIFEST = "models.json";

export function modelsRoot(): string {
  return join(credenceHome(), "models");
}

export function modelFolder(root: string, source: string): string {
  return join(root, source.replace(/[^\p{L}\p{N}._-]+/gu, "--").slice(-200));
}

export async function installedPair(root: string = modelsRoot()): Promise<ModelPair | undefined> {
  return existsSync(join(root, MANIFEST)) ? readModelJson<ModelPair>(root, MANIFEST) : undefined;
}

export async function openPair(root: string, pair: ModelPair): Promise<LocalModels> {
  return {
    embedder: await openEmbedder(root, modelFolder(root, pair.embedder), pair.embedder),
    entailer: await openEntailer(root, modelFolder(root, pair.entailment), pair.entailment),
    multilingual: pair.multilingual,
  };
}

let current: { key: string; models: LocalModels } | undefined;

/** The pulled models, if any. A long-lived process keeps them loaded until another pair is pulled. */
export async function localModels(root: string = modelsRoot()): Promise<LocalModels | undefined> {
  const pair = await installedPair(root);
  if (!pair) return undefined;
  const key = JSON.stringify([root, pair]);
  if (current?.key !== key) current = { key, models: await openPair(root, pair) };
  return current.models;
}

export async function removeModels(root: string = modelsRoot()): Promise<void> {
  await rm(root, { recursive: true, force: true });
}
