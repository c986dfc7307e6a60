import type { Verdict } from "../../records/verdict.js";
import { toGithub } from "./github.js";
import { toMarkdown } from "./markdown.js";
import { toSarif } from "./sarif.js";

/** The reports of `verify --format`. Each escapes its own content. */
export const FORMATS: Readonly<Record<"markdown" | "sarif" | "github", (verdict: Verdict) => string>> = {
  markdown: toMarkdown,
  sarif: toSarif,
  github: toGithub,
};
