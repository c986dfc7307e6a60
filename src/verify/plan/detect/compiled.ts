import { type Detector, filesIn, foldersWith, inFolder, outermost, type Survey } from "./project.js";

/** The folders that a manifest names by a relative path, such as `replace x => ../x`. */
async function neighbours(survey: Survey, folder: string, manifest: string): Promise<string[]> {
  const text = (await survey.read(inFolder(folder, manifest))) ?? "";
  return [...text.matchAll(/[\s"'](\.\.?\/[\w./-]*)/g)].map((match) => inFolder(folder, match[1] ?? ""));
}

/** `go test` builds every package and runs the surest checks of `go vet`. */
export const detectGo: Detector = (survey) => {
  const folders = foldersWith(survey, "go.mod");
  return Promise.all(
    folders.map(async (folder) => ({
      folder,
      needs: survey.has("go.work") ? folders : await neighbours(survey, folder, "go.mod"),
      commands: filesIn(survey, folder).some((path) => path.endsWith("_test.go"))
        ? [{ kind: "test" as const, run: "go test ./..." }]
        : [{ kind: "typecheck" as const, run: "go vet ./..." }],
    })),
  );
};

export const detectCargo: Detector = (survey) =>
  Promise.all(
    outermost(foldersWith(survey, "Cargo.toml")).map(async (folder) => {
      const isWorkspace = /^\[workspace\b/m.test((await survey.read(inFolder(folder, "Cargo.toml"))) ?? "");
      return {
        folder,
        needs: await neighbours(survey, folder, "Cargo.toml"),
        commands: [
          { kind: "test" as const, run: `cargo test${isWorkspace ? " --workspace" : ""} --no-fail-fast` },
        ],
      };
    }),
  );

export const detectJvm: Detector = async (survey) => {
  const manifests = [
    "pom.xml",
    ...["build", "settings"].flatMap((name) => [`${name}.gradle`, `${name}.gradle.kts`]),
  ];
  return outermost(foldersWith(survey, ...manifests)).map((folder) => {
    const has = (name: string): boolean => survey.has(inFolder(folder, name));
    const run = has("pom.xml")
      ? `${has("mvnw") ? "sh mvnw" : "mvn"} -B test`
      : `${has("gradlew") ? "sh gradlew" : "gradle"} --console=plain --continue test`;
    return { folder, needs: [], commands: [{ kind: "test" as const, run }] };
  });
};
