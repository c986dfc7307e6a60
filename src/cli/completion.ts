import type { Command } from "commander";

export const SHELLS = ["bash", "zsh", "fish"] as const;

interface Level {
  /** The command's words after `credence`, such as `inbox show`. */
  path: string;
  commands: string[];
  flags: string[];
}

function levelsOf(command: Command, path: string): Level[] {
  const flags = [
    ...command.options.flatMap((option) => (option.hidden ? [] : (option.long ?? []))),
    "--help",
  ];
  const choices = command.registeredArguments[0]?.argChoices ?? [];
  const own = { path, commands: [...command.commands.map((child) => child.name()), ...choices], flags };
  return [own, ...command.commands.flatMap((child) => levelsOf(child, `${path} ${child.name()}`.trim()))];
}

function bash(levels: readonly Level[]): string {
  const cases = levels
    .toSorted((a, b) => b.path.length - a.path.length)
    .map(
      ({ path, commands, flags }) =>
        `    "${path ? `${path} ` : ""}"*) commands="${commands.join(" ")}" flags="${flags.join(" ")}" ;;`,
    );
  return `_credence() {
  local commands flags word="\${COMP_WORDS[COMP_CWORD]}"
  case "\${COMP_WORDS[*]:1:$COMP_CWORD-1} " in
${cases.join("\n")}
  esac
  [[ "$word" == -* ]] && commands="$flags"
  COMPREPLY=($(compgen -W "$commands" -- "$word"))
}
complete -o default -F _credence credence
`;
}

function fish(levels: readonly Level[]): string {
  return levels
    .flatMap(({ path, commands, flags }) => {
      const within = path
        ? path
            .split(" ")
            .map((word) => `__fish_seen_subcommand_from ${word}`)
            .join("; and ")
        : "__fish_use_subcommand";
      const names =
        commands.length > 0
          ? [
              `complete -c credence -f -n '${within}; and not __fish_seen_subcommand_from ${commands.join(" ")}' -a '${commands.join(" ")}'\n`,
            ]
          : [];
      return [...names, ...flags.map((flag) => `complete -c credence -n '${within}' -l ${flag.slice(2)}\n`)];
    })
    .join("");
}

/** A script that completes commands and flags without starting Node. */
export function completionScript(program: Command, shell: (typeof SHELLS)[number]): string {
  const levels = levelsOf(program, "");
  if (shell === "fish") return fish(levels);
  return `${shell === "zsh" ? "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }\nautoload -Uz bashcompinit && bashcompinit\n" : ""}${bash(levels)}`;
}
