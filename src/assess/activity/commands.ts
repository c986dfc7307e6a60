// What a command does, going by its words alone.
import { parseCommandLine, programOf, type SimpleCommand } from "../../evidence/shell.js";
import { type CheckRole, checkRoleOf } from "../../runners/roles.js";

/** A command that `verify` would run in the project, whatever it is called. */
export interface KnownCheck {
  run: string;
  kind: CheckRole["kind"];
}

/** Most lines only look around, and are not worth parsing. */
export const ONLY_LOOKS =
  /^(?!.*(?:xargs|-exec) )(?:cd \S+ && )?(?:(?:rg|grep|ls|find|cat|nl|head|tail|wc|test|mkdir|sed -n|git (?:-C \S+ )?(?:diff|log|status|show|grep|add)) (?:[^;&>\n]|2>(?:&1|\/dev\/null))*(?:&& |$))+$/;
const RUNS_NOTHING =
  /^(?:cd|pushd|popd|export|unset|set|source|\.|ls|cat|bat|less|nl|sed|awk|jq|rg|e?grep|find|head|tail|tee|wc|git|gh|glab|curl|wget|diff|echo|printf|mkdir|test|\[|pwd|sort|uniq|cut|tr|true|exit|sleep|which|stat|chmod|touch|rm|mv|cp|)$/;
const RUNS_ELSEWHERE =
  /^(?:docker|docker-compose|podman|kubectl|devcontainer|vagrant|ssh|nix|nix-shell|devbox|direnv|dotenv|mise|asdf)$/;
const MAX_WRAPPER_WORDS = 30;

/** True if it runs code, and does not only show, fetch or move files. */
export function runsCode({ argv }: SimpleCommand): boolean {
  const showsLog = argv.slice(0, 3).some((word) => /(?:^|[/:_-])logs?(?:\.\w+)?$/.test(word));
  // `script/test` is the project's own, and not the shell's `test`.
  const [path = ""] = argv;
  return (
    !RUNS_NOTHING.test(path.startsWith("/") && !path.endsWith("/test") ? programOf(path) : path) && !showsLog
  );
}

export function roleOf({ argv }: SimpleCommand, known: readonly KnownCheck[]): CheckRole | undefined {
  const kind = known.find(({ run }) => run === argv.join(" "))?.kind;
  if (kind) return { kind, subset: false };
  const role = checkRoleOf({ argv });
  if (role || !RUNS_ELSEWHERE.test(programOf(argv[0]))) return role;
  // Where the wrapper's own words end depends on its options, so each place is tried.
  const start = argv.findIndex((word) => /^(?:run|exec|x|develop|shell|--run|--|ssh)$/.test(word));
  for (let at = start + 1; start !== -1 && at < Math.min(argv.length, MAX_WRAPPER_WORDS); at++) {
    const words = argv.slice(at);
    const inner = words.length === 1 || /^(?:ba)?sh$/.test(words[0] ?? "") ? words.at(-1) : undefined;
    const found = (inner ? parseCommandLine(inner) : [{ argv: words, masked: false }]).flatMap((part) =>
      part.masked ? [] : (checkRoleOf(part) ?? []),
    );
    if (found.length > 0) return found.at(-1);
  }
  return undefined;
}
