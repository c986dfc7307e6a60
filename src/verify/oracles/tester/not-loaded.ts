// A plain script exits 1 both for a failed assertion and for a mistake of its own, so only its output tells them apart.
import { foundNoTests } from "../../../runners/printed.js";

const MISSING =
  /^(E +)?(ModuleNotFound|Import)Error: |\bCannot find (module|package) |\bERR_(REQUIRE_ESM|UNKNOWN_FILE_EXTENSION|PACKAGE_PATH_NOT_EXPORTED|UNSUPPORTED_DIR_IMPORT)\b|Failed to (load url|resolve import)|can't open file |: No module named |^Could not find '|\(LoadError\)|Could not open input file|^\S*sh: .*(can(no|')t open|No such file|[Ss]yntax error)/m;
const DOES_NOT_COMPILE =
  /^\S+:\d+(:\d+)?: (fatal )?error\b|^\S+\.go:\d+:\d+: |\berror (TS|CS)\d+|could not compile|COMPILATION ERROR|Parse error: /m;
/** The code under test may raise these too, and then a frame of the trace names one of its files. */
const MISWRITTEN = /^(E +| *# +| *)(Syntax|Indentation|Tab|Name|Reference)Error\b|\((Name|Syntax)Error\)/m;
const FRAME = /(?<![\w@./-])(?:\.\/)?([\w@./-]{1,300})(?::|", line )\d/g;

/** Whether a failed proof ended before it could test anything. `isProduct` tells the paths of the code under test. */
export function didNotLoad(
  { exitCode, output }: { exitCode: number | null; output: string },
  isProduct: (path: string) => boolean,
): boolean {
  if (exitCode === 126 || exitCode === 127 || foundNoTests(output)) return true;
  if (MISSING.test(output) || DOES_NOT_COMPILE.test(output)) return true;
  return MISWRITTEN.test(output) && ![...output.matchAll(FRAME)].some(([, path = ""]) => isProduct(path));
}
