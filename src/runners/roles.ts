import { callOf, programOf, type SimpleCommand } from "../evidence/shell.js";
import { runnerOf } from "./index.js";

/** What a command checks. `subset` is true when it names files, tests or a filter. */
export interface CheckRole {
  kind: "tests" | "build" | "lint";
  subset: boolean;
}

/** Test programs that have no file here, and the names of scripts that run tests. */
const TEST_RUNNER =
  /^(?:gotestsum|nose2|nosetests|tox|nox|ava|tap|karma|bats|prove|run_?tests?(?:\.py|\.sh)?|run-tests?(?:\.sh)?|test\.sh)$/;
const BUILDER =
  /^(?:tsc|vue-tsc|tsgo|mypy|pyright|javac|gcc|g\+\+|cc|clang\+{0,2}|rustc|ninja|webpack|esbuild|py_compile|compileall|xcodebuild)$/;
const LINTER =
  /^(?:eslint|oxlint|biome|prettier|ruff|flake8|pylint|black|rubocop|golangci-lint|shellcheck|stylelint|pre-commit)$/;
/** Programs whose next word says what they do. */
const TASK_RUNNER =
  /^(?:npm|pnpm|yarn|bun|deno|go|cargo|make|just|task|mise|mage|moon|poe|rake|rails|mvnw?|gradlew?|dotnet|swift|mix|sbt|bazel|flutter|dart|composer|turbo|nx|vite|next|playwright|cypress|manage\.py|django(?:-admin)?|setup\.py|artisan|zig|cmake)$/;
const INTERPRETER = /^(?:python[\d.]*|node|tsx|ts-node|ruby|php|(?:ba|z)?sh)$/;
const TEST_FILE = /^test_|[._-](?:test|spec)\.\w+$|^tests?\.\w+$/;

const OPTION_WITH_VALUE =
  /^(?:-[CcnopjWr]|-(?:tags|timeout|count|parallel|coverprofile)|--(?:prefix|cwd|dir|config|reporter|settings|parallel|verbosity|tb|maxfail|timeout|rootdir|cov|cov-report|junitxml|features|manifest-path|maxWorkers|import|require|loader|test-reporter|count|color|format))$/;
const FILTER =
  /^(?:-[ktgm]|-run|-pl|--(?:grep|filter|tests?|testNamePattern|testPathPatterns?|test-name-pattern|lf|last-failed|only\w*|changed|deselect|ignore|lib|doc|package|shard|project|workspace(?==))|-Dtest)(?:=|$)/;
const NOT_A_RUN =
  /^(?:--(?:help|version|collect-only|co|list\w*|no-run|dry-run|showConfig|init)|-h|-DskipTests)$/;
const EVERYTHING =
  /^(?:\.|\.\/|\.\/\.\.\.|\.\.\.|\/\/\.\.\.|(?:\.\/)?(?:tests?|spec|src)\/?|run|discover|clean|--)$/;

function operands(args: readonly string[]): string[] {
  return args.filter((arg, index) => !arg.startsWith("-") && !OPTION_WITH_VALUE.test(args[index - 1] ?? ""));
}

function tests(args: readonly string[], narrowed = false): CheckRole {
  const named = operands(args).some((arg) => !EVERYTHING.test(arg) && !/^\d+$|^[A-Z_]+=/.test(arg));
  return { kind: "tests", subset: narrowed || named || args.some((arg) => FILTER.test(arg)) };
}

function taskRole(program: string, args: readonly string[]): CheckRole | undefined {
  const [task = ""] = operands(args).filter((word) => !/^(?:run|r|run-script|clean|task)$/.test(word));
  const rest = args.filter((word) => word !== task);
  if (TEST_RUNNER.test(task) || runnerOf(task)) return tests(rest);
  if (
    /^(?:t|tests?|nextest|spec|verify)$/.test(task) ||
    (task === "check" && /^(?:make|gradle)/.test(program))
  ) {
    return tests(rest, program === "cargo" && args.includes("-p"));
  }
  if (/^test[:_-]|:test$|^e2e$/.test(task)) return tests(rest, !/^test.(?:all|ci|run|cov\w*)$/.test(task));
  if (/^(?:lint|clippy|vet|fmt|format)\b/.test(task) || LINTER.test(task))
    return { kind: "lint", subset: false };
  const builds =
    /^(?:build|compile|type-?check|check|tsc|package|assemble)\b/.test(task) || args.includes("--build");
  return builds || (program === "make" && /^(?:all)?$/.test(task))
    ? { kind: "build", subset: false }
    : undefined;
}

/** What a command checks, going by its words alone. */
export function checkRoleOf({ argv }: Pick<SimpleCommand, "argv">): CheckRole | undefined {
  const [path = "", ...args] = argv;
  const program = programOf(path);
  if (args.some((arg) => NOT_A_RUN.test(arg))) return undefined;
  if (TEST_RUNNER.test(program) || /(?:bin|scripts?)\/test$/.test(path)) return tests(args);
  if (BUILDER.test(program)) return { kind: "build", subset: false };
  if (LINTER.test(program)) return { kind: "lint", subset: false };
  if (TASK_RUNNER.test(program)) return taskRole(program, args);
  if (INTERPRETER.test(program) && !args.some((arg) => /^-[ce]$/.test(arg))) {
    if (args.includes("--test")) return tests(args.filter((arg) => arg !== "--test"));
    const script = operands(args)[0];
    return script ? checkRoleOf({ argv: args.slice(args.indexOf(script)) }) : undefined;
  }
  if (runnerOf(callOf(argv))) return tests(args);
  return TEST_FILE.test(program) ? tests(args, !/^tests?\./.test(program)) : undefined;
}
