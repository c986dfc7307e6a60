import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Writes one self-contained declaration file for each named entry point into `target`. */
export function writeTypes(target, entries = { index: "index", confidence: "confidence/index" }) {
  // Inside the package, so that the declarations find their imports and their package.json.
  const emitted = mkdtempSync(join(root, ".types-"));
  try {
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    execFileSync(process.execPath, [tsc, "-p", join(root, "tsconfig.types.json"), "--outDir", emitted], {
      stdio: ["ignore", 2, 2],
    });
    for (const [name, entry] of Object.entries(entries)) {
      const mainEntryPointFilePath = join(emitted, `${entry}.d.ts`);
      const compilerOptions = { module: "nodenext", lib: ["es2023"], types: ["node"], skipLibCheck: true };
      const configObject = {
        projectFolder: root,
        mainEntryPointFilePath,
        newlineKind: "lf",
        compiler: { overrideTsconfig: { compilerOptions, files: [mainEntryPointFilePath] } },
        dtsRollup: { enabled: true, untrimmedFilePath: join(target, `${name}.d.ts`) },
      };
      const config = ExtractorConfig.prepare({
        configObject,
        packageJsonFullPath: join(root, "package.json"),
      });
      const messageCallback = (message) => {
        message.handled = message.logLevel !== "error";
      };
      if (Extractor.invoke(config, { localBuild: true, messageCallback }).errorCount > 0)
        throw new Error(`The types of ${name} could not be bundled.`);
    }
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}
