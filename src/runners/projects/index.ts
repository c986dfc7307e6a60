import { detectByManifest } from "./by-manifest.js";
import { detectJavascript } from "./javascript.js";
import type { Project, Survey } from "./project.js";
import { detectPython } from "./python.js";

/** Every project in a tree, with the commands that its manifest gives or that its files suggest. */
export async function findProjects(survey: Survey): Promise<Project[]> {
  return (
    await Promise.all([detectJavascript, detectPython, detectByManifest].map((detect) => detect(survey)))
  ).flat();
}
