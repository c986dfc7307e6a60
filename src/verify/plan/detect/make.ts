import type { Detector } from "./project.js";

/** The root Makefile's `test` or `check` target. */
export const detectMake: Detector = async (survey) => {
  const file = ["GNUmakefile", "makefile", "Makefile"].find((name) => survey.has(name));
  const text = (file && (await survey.read(file))) || "";
  const targets = [...text.matchAll(/^([\w .-]+):(?!=)/gm)].flatMap((match) => (match[1] ?? "").split(" "));
  const target = ["test", "tests", "check"].find((name) => targets.includes(name));
  return target
    ? [{ folder: "", needs: [], commands: [{ kind: "test", run: `make ${target}` }], coversAll: true }]
    : [];
};
