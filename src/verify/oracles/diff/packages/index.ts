import { npm } from "./npm.js";
import { pypi } from "./pypi.js";
import type { Registry } from "./registry.js";

export const REGISTRIES: readonly Registry[] = [npm, pypi];
