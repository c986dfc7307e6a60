import { posix } from "node:path";
import { beside, captures, grammar } from "./define.js";
import type { Language, ProjectFiles } from "./language.js";

const ENDINGS = ["js", "ts", "tsx", "jsx", "mjs", "mts", "cjs", "cts", "json", "vue", "svelte"];

/** TypeScript imports `a.ts` as `a.js`, and a manifest names `dist/a.js` for `src/a.ts`. */
function spellings(path: string): string[] {
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
  const stems = [stem, posix.join(path, "index"), stem.replace(/(^|\/)(?:dist|lib|build|out)\//, "$1src/")];
  return [path, ...stems.flatMap((each) => ENDINGS.map((ending) => `${each}.${ending}`))];
}

function filesAt(path: string, project: ProjectFiles): string[] {
  if (project.has(path)) return [path];
  const entries = project.packages.find(({ folder }) => folder === path)?.entries ?? [];
  return [path, ...entries.map((entry) => posix.join(path, entry))].flatMap(spellings);
}

export const javascript: Language = {
  id: "javascript",
  name: "JavaScript",
  family: "JavaScript",
  grammars: grammar("javascript", "js", "jsx", "mjs", "cjs"),
  paths: {
    test: /(?:^|[/._-])(?:test|spec|cy|test-d)\.\w+$|(?:^|\/)(?:(?:tests|setupTests|(?:jest|vitest|tests?)[.-]setup)\.\w+|test[-_][^/]*\.[cm]?js)$/i,
    settings:
      /(?:^|\/)(?:(?:package|deno|turbo|nx|biome|\.oxlintrc|[tj]sconfig(?:\.[\w.-]+)?)\.jsonc?|(?:jest|vitest|vite|ava|playwright|cypress|karma|eslint|nyc)\.(?:[\w-]+\.)?(?:config|conf|workspace)\.\w+|\.(?:mocharc|eslintrc|nycrc|c8rc|taprc|eslintignore|npmrc)(?:\.\w+)?|bunfig\.toml|pnpm-workspace\.yaml)$/,
    generated:
      /(?:^|\/)(?:node_modules\/|\.yarn\/|package-lock\.json$|pnpm-lock\.yaml$)|\.(?:min\.js|min\.css|map)$/,
  },
  imports: {
    read: (text) =>
      captures(
        text,
        /\b(?:from|import|require(?:Actual|\.resolve)?|importActual|mock)\s?\(?\s{0,40}["'`]([^"'`\s]{1,300})["'`]/g,
      ),
    resolve(specifier, from, project) {
      if (specifier.startsWith(".")) return filesAt(beside(from, specifier), project);
      const own = project.packages.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
      if (own)
        return [".", "src"].flatMap((inner) =>
          filesAt(posix.join(own.folder, inner, specifier.slice(own.name.length), "."), project),
        );
      // An alias such as `@/a/b` or `src/a/b` stands for some folder of the project.
      const rest = specifier.includes("/") ? specifier.replace(/^[@~#$][\w-]*\//, "") : "";
      return rest ? spellings(rest).flatMap(project.endingIn) : [];
    },
    manifest: {
      file: "package.json",
      read(text) {
        const { name, main, module, source, exports } = JSON.parse(text);
        const named = JSON.stringify([main, module, source, exports?.["."] ?? exports]);
        return { name: String(name), entries: [...captures(named, /"([^"]+\.\w+)"/g), "src/index"] };
      },
    },
  },
};
