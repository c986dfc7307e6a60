import { posix } from "node:path";
import { beside, fieldOf, foldersAbove, grammar, USUAL_ROLES } from "./define.js";
import type { Language, ProjectFiles, SyntaxNode } from "./language.js";
import { pythonProbing } from "./probing/python.js";
import { partsOf } from "./syntax/nodes.js";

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

/** The parts of `a if b else c` have no names. */
const ternaryPart =
  (index: number) =>
  (node: SyntaxNode): SyntaxNode | undefined =>
    node.type === "conditional_expression" ? partsOf(node)[index] : undefined;

// It is evaluated apart, because the code around it may have its own `list` or `type`.
const WRONG_VALUE = `eval("""(lambda n: lambda v: n(n, v, 0))(lambda n, v, d:
  (not v) if v is None or type(v) is bool
  else v + 101 if type(v).__name__ in ('int', 'float', 'Decimal', 'Fraction')
  else '~' if type(v) is str
  else v if d > 3
  else type(v)(n(n, w, d + 1) for w in v) if type(v) is tuple and v
  else type(v)(n(n, w, d + 1) for w in [*v, next(iter(v), 0)]) if type(v) in (list, set, tuple)
  else {k: n(n, w, d + 1) for k, w in (v or {'~': 0}).items()} if isinstance(v, dict)
  else (lambda c: (vars(c).update(n(n, vars(v), d)), c)[1])(__import__('copy').copy(v))
    if hasattr(type(v), '__dataclass_fields__') and hasattr(v, '__dict__')
  else None)""", {})`.replace(/\n\s*/g, " ");

export const python: Language = {
  name: "Python",
  family: "Python",
  grammars: grammar("python", "py"),
  paths: {
    test: /(?:^|\/)(?:test_[^/]*|tests?|conftest)\.py$|_tests?\.py$/i,
    autoloaded: /(?:^|\/)(?:conftest|__init__|sitecustomize)\.py$/,
    tooling: /(?:^|\/)(?:setup|manage|noxfile|conf|settings|__main__)\.py$/,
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
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function: "function_definition lambda",
      class: "class_definition",
      variable: "assignment",
      import: "import_statement import_from_statement future_import_statement",
      mark: "decorator",
      typing: "type type_alias_statement pass_statement global_statement nonlocal_statement ellipsis",
      if: "if_statement elif_clause",
      ternary: "conditional_expression",
      case: "case_clause",
      catch: "except_clause",
      throw: "raise_statement",
      call: "call",
      member: "attribute",
      binary: "binary_operator boolean_operator comparison_operator",
      effect: "assignment augmented_assignment delete_statement await yield",
      list: "list tuple",
      string: "string",
    },
    fields: {
      name: fieldOf("name", "left", "attribute"),
      value: fieldOf("right"),
      operator: fieldOf("operators"),
      consequence: ternaryPart(0),
      condition: ternaryPart(1),
      alternative: ternaryPart(2),
    },
    always: "True or",
    never: "False and",
  },
  tests: {
    isTest: (name, marks) => name.startsWith("test") && !marks.includes("fixture"),
    opener: /^\s*(?:async )?def test\w*\(/,
    ofCommand: ({ title, line, root }) => `import os
import subprocess
import sys
import unittest


class ProofTest(unittest.TestCase):
    def test_proof(self):
        ${JSON.stringify(title)}
        root = os.path.join(os.path.dirname(os.path.abspath(__file__)), "${root}")
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        code = subprocess.call(${JSON.stringify(line)}, shell=True, cwd=root, env={**os.environ, "PATH": path})
        self.assertEqual(code, 0)
`,
    redefinable: true,
    assertion: /^(?:\w+\.){0,4}(?:assert\w*|fail|raises|warns)\s*\(/,
    failure: /raise AssertionError/,
    skip: /\b(?:pytest|mark|unittest)\.(?:skip\w*|xfail|importorskip|expectedFailure)|@(?:skip\w*|expectedFailure|XFAIL)|[sS]kipTest\b|__test__=False|\bcollect_ignore|pytest_(?:ignore_collect|collection_modifyitems|runtest_makereport|pyfunc_call|sessionfinish)|\b(?:os\._|sys\.)exit\(0?\)/,
    conditionalSkip:
      /^@?[\w.]*(?:skipif|skipunless|importorskip|xfail\((?!""|reason|strict|\))|pytest_|exit)/i,
    mock: /\b(?:monkeypatch\.set(?:attr|item)|patch(?:\.object)?|setattr)\(|sys\.modules\[|return_value=|\.\w+=lambda/,
    swallow: /\bsuppress\(|[rR]aises\(AssertionError/,
    hook: /\b(?:set[uU]p\w*|tear[dD]own\w*|autouse|pytest_\w+|pytestmark|load_tests)\b/,
    examples: { line: /^\s*>>> /, within: /^(?!.*(?:"{3}|'{3}))/, skip: /doctest: *\+SKIP/ },
  },
  shortcuts: {
    suppression:
      /# ?(?:(?:type|pyright|ty|pyrefly): ?ignore(?:\[(.+?)\])?|(?:flake8: ?|ruff: ?)?noqa(?:: ?([A-Z]+\d+(?:, ?[A-Z]+\d+)*))?|pylint: ?(?:disable[\w-]*=([\w, -]+)|skip-file)|mypy: ?(?:ignore-errors|disable-error-code="?([\w, -]+))|pyright: ?(\w+) ?= ?false|nosec\b(?: (B\d+))?|pragma: (no cover))|@(?:typing\.)?no_type_check\b/,
    runnerDetection:
      /\b(?:environ|getenv|if|and|or|not|return)(?:\.get)?\W{1,3}PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER|RUNNING)|(?:\b(?:if|and|or|not|return|any)\b|[=(]).{0,20}["'](?:_?pytest|unittest)["'] (?:not )?in |\b(?:sys\.argv|sys\.modules|stack\(\)|_getframe|co_name|co_filename).{0,80}(?:py\.?test|unittest|["'/]test[_/"'s])|\b_called_from_test\b|\bTestCase\.\w+ = /,
    equality: "__eq__",
  },
  settings: {
    files:
      /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py|noxfile\.py|\.?mypy\.ini|\.?ruff\.toml|pyrightconfig\.json|\.coveragerc|\.flake8|\.pylintrc)$/,
    runners: /\b(?:pytest|unittest|tox|nox|testenv)\b/,
    linters: /\b(?:mypy|pyright\w*|ruff|flake8|pylint\w*)\b/,
    masking: /--(?:exit-zero|collect-only|co)\b/,
    lenient: /\.ignore_(?:errors|missing_imports)=true|--ignore-missing-imports/i,
    strict: /\.(?:disallow_\w+|check_untyped_defs|xfail_strict)=true|--cov-fail-under\S*|-W ?error/i,
  },
  mutation: {
    nothing: "None",
    wrongValue: (code) => `${WRONG_VALUE}((${code}))`,
    remove: () => "pass",
    crash: (indent) => `raise SystemError${indent.trim() ? "; " : `\n${indent}`}`,
    trace: (path, indent) =>
      `__import__("_io").FileIO(${path}, "w").close()${indent.trim() ? "; " : `\n${indent}`}`,
    crashValue: "(1 / 0)",
    assignmentDeclares: true,
    quiet:
      /^(?:print\(|sys\.stderr\.write|warnings\.|logging\.basicConfig|__all__\b|__name__\s*==|(?:\w+\.)?TYPE_CHECKING|def __repr__|@(?:\w+\.)?(?:abstractmethod|overload))/,
    crashed: /\b(?:Type|Name|Attribute|Key|Index|ZeroDivision|UnboundLocal|Recursion)Error\b/,
  },
  probing: pythonProbing,
};
