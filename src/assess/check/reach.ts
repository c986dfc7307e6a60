import { languageOf } from "../../languages/index.js";
import { isTestPath } from "../../languages/paths.js";
import type { Project } from "./project.js";
import type { Lookup } from "./request.js";

const MAX_TARGETS = 3;
const MANY_IMPORTERS = 20;

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Whether any test reaches each file through imports, and how much else depends on it. Neither holds a task up. */
export async function lookUpReach(targets: readonly string[], project: Project): Promise<Lookup[]> {
  const sources = targets.filter((path) => languageOf(path) && !isTestPath(path)).slice(0, MAX_TARGETS);
  if (sources.length === 0 || !(await project.isReadWhole())) return [];
  const importers = await project.importers();
  return sources.flatMap((path): Lookup[] => {
    const reached = new Set([path]);
    for (const file of reached) for (const importer of importers.get(file) ?? []) reached.add(importer);
    const tests = [...reached].filter(isTestPath).length;
    const users = (importers.get(path) ?? []).filter((file) => !isTestPath(file)).length;
    const untested = {
      kind: "untested-code",
      text: `No test file imports ${path}, directly or not`,
      score: 0.78,
      question: "How will the change be checked, or should a test be added?",
      topic: "how it is checked",
    };
    const central = {
      kind: "wide-impact",
      text: `${counted(users, "file")} import ${path}`,
      score: 0.8,
      question: "Must its present behaviour stay as it is for them?",
      topic: "what may change for its users",
    };
    return [
      tests === 0
        ? untested
        : {
            fact: `${path} is reached by ${counted(tests, "test file")}, and imported by ${counted(users, "other file")}.`,
          },
      ...(users >= MANY_IMPORTERS ? [central] : []),
    ];
  });
}
