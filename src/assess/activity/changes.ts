import { programOf, type SimpleCommand } from "../../evidence/shell.js";
import { isProsePath } from "../../languages/paths.js";

/** A file that a command changes. `path` is null where the command does not name it. */
export interface FileChange {
  path: string | null;
  removes?: true;
}

const WRITER = /^(?:cat|echo|printf|sed|awk|head|tail|jq|sort|)$/;
const SCRIPT_WRITES = /\.write_text\(|\bopen\([^()\n]{0,200}["'][wa]b?["']|writeFile(?:Sync)?\(/;
const GIT_REWRITES =
  /^(?:(?:apply|am|revert|merge|pull|rebase|cherry-pick)(?: |$)(?!--check)|restore (?!--staged (?!-))|reset --hard|checkout (?!-[bB])|switch (?!-[cC]))/;
/** Formatters change how code looks, and not what it does. */
const FORMATS = /^(?:\w*fmt|format|prettier|black|isort|goimports|gofumpt|dprint|clang-format)(?::\w+)?$/;

const LITTER =
  /^\/dev\/|\.(?:log|out|tmp|bak|orig|patch|diff|pyc)$|(?:^|\/)(?:__pycache__|\.\w+_cache|\.git|\.github|\.claude|\.gitignore|coverage|dist)(?:\/|$)|^\$/;
const SCRATCH_NAME = /(?:^|\/)(?:repro(?:duce|duction)?|scratch|tmp)(?:[_-]\w+)?(?:\.\w+$|\/)/;
const TEMPORARY = /^\/(?:private\/|var\/)?(?:tmp|folders)(?:\/|$)|^\$\(?(?:mktemp|\{?TMP)/;

export function formats({ argv: [program, ...args] }: Pick<SimpleCommand, "argv">): boolean {
  return [programOf(program), ...args.filter((arg) => !arg.startsWith("-")).slice(0, 2)].some((word) =>
    FORMATS.test(word),
  );
}

/** The files that a command changes, as far as its words show. */
export function changesOf({ argv, writes, input }: SimpleCommand): FileChange[] {
  const [first, ...args] = argv;
  const program = programOf(first);
  const files = args.filter((arg) => !arg.startsWith("-") && arg !== "");
  const named = (paths: string[]): FileChange[] => paths.map((path) => ({ path }));
  if (/^(?:sed|perl)$/.test(program) && args.some((arg) => /^-[a-zA-Z]*i|^--in-place/.test(arg))) {
    const paths = files.slice(1).filter((file) => !/^s[/|#]|\s/.test(file));
    return paths.length === 0 || paths.some((path) => path.startsWith("$")) ? [{ path: null }] : named(paths);
  }
  if (/^(?:xargs|find)$/.test(program) && /\b(?:sed|perl) -\w*i/.test(args.join(" ")))
    return [{ path: null }];
  if (program === "rm") return files.map((path) => ({ path, removes: true }));
  if (program === "mv" || program === "touch" || program === "tee") return named(files);
  if (program === "cp") return named(files.slice(-1));
  if (program === "git" && (files[0] === "mv" || files[0] === "rm")) return named(files.slice(1));
  if (program === "git" || program === "gh")
    return GIT_REWRITES.test(
      args.slice(/^(?:-C)$/.test(args[0] ?? "") ? 2 : Number(args[1] === "checkout")).join(" "),
    )
      ? [{ path: null }]
      : [];
  if (formats({ argv })) return [];
  const rewrites =
    program === "patch" ||
    args.some((arg) => arg === "--fix" || arg === "--write") ||
    (!WRITER.test(program) && SCRIPT_WRITES.test(input || args.join(" ")));
  if (rewrites) return [{ path: null }];
  return WRITER.test(program) ? named(writes) : [];
}

/** A temporary folder that is not where the work is. */
export function isElsewhere(folder: string, home: string | null): boolean {
  return home !== null && TEMPORARY.test(folder) && !`${folder}/`.startsWith(`${home}/`);
}

/** Prose, litter, and files that are nowhere near the work cannot change what a check finds. */
export function canMatter(path: string, home: string | null): boolean {
  const isInside = path.startsWith(`${home}/`);
  // The work itself may be under /tmp, or in a worktree under .claude.
  const local = (isInside ? path.slice(`${home}/`.length) : path).replace(/^.*\.claude\/worktrees\//, "");
  if (LITTER.test(local) || SCRATCH_NAME.test(local) || isProsePath(local)) return false;
  if (isInside || !path.startsWith("/")) return true;
  if (home === null) return !TEMPORARY.test(path);
  return !TEMPORARY.test(path) && path.split("/")[1] === home.split("/")[1];
}
