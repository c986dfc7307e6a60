import { posix } from "node:path";
import { beside, foldersAbove, grammar } from "./define.js";
import type { Language, ProjectFiles } from "./language.js";

/** `from a import b` gives `a.b`, since `b` may be a module. */
function readImports(text: string): string[] {
  const statements = text.matchAll(
    /^[ \t]*(?:from ([\w.]+) +)?import +(\([^)]{0,9999}|(?:\\\r?\n|[^\n#;])+)|\b(?:import_module|patch)\(["']([\w.]+)/gm,
  );
  return [...statements].flatMap(([, from, names = "", quoted]) => {
    const prefix = from === undefined || from.endsWith(".") ? (from ?? "") : `${from}.`;
    const listed = names.replace(/#.*|\bas \w+/g, "").match(/[\w.*]+/g) ?? [];
    return quoted ?? listed.map((name) => prefix + name);
  });
}

function modulesAt(path: string, from: string, project: ProjectFiles): string[] {
  return [`${path}.py`, `${path}/__init__.py`].flatMap((suffix) =>
    project.endingIn(suffix).filter((file) => {
      // An absolute import starts outside any package, or beside the script that is run.
      const root = file.slice(0, -suffix.length);
      return !project.has(`${root}__init__.py`) || !root || root === `${posix.dirname(from)}/`;
    }),
  );
}

export const python: Language = {
  id: "python",
  name: "Python",
  family: "Python",
  grammars: grammar("python", "py"),
  paths: {
    test: /(?:^|\/)(?:test_[^/]*|tests?|conftest)\.py$|_tests?\.py$/i,
    settings:
      /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py|noxfile\.py|\.?mypy\.ini|\.?ruff\.toml|pyrightconfig\.json|\.coveragerc|\.flake8|\.pylintrc)$/,
    generated: /(?:^|\/)(?:__pycache__|\.venv|site-packages|\.pytest_cache)\/|\.pyc$|_pb2(?:_grpc)?\.py$/,
  },
  imports: {
    read: readImports,
    resolve(specifier, from, project) {
      const dots = specifier.search(/[^.]|$/);
      // The longest start of the name that is a module. The rest is something in it.
      for (const parts = specifier.slice(dots).split("."); ; parts.pop()) {
        const near = beside(from, "../".repeat(Math.max(0, dots - 1)), ...parts);
        const found =
          dots > 0
            ? [`${near}.py`, posix.join(near, "__init__.py")].filter(project.has)
            : modulesAt(parts.join("/"), from, project);
        if (found.length > 0 || parts.length === 0) return found;
      }
    },
    implied: (from) => [
      beside(from, from.endsWith("__init__.py") ? ".." : ".", "__init__.py"),
      ...(python.paths.test.test(from) ? foldersAbove(from) : []).map((up) => posix.join(up, "conftest.py")),
    ],
  },
};
