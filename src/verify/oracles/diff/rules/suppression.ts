import { isTestPath } from "../../../../languages/paths.js";
import { isComment } from "../../../../languages/syntax/nodes.js";
import { quote } from "../../wording.js";
import type { Edit } from "../edit.js";
import { type Match, newMatches } from "../matches.js";
import type { Case, Found, Rule } from "../rule.js";
import { settingChanges } from "../settings/changes.js";
import { weakeningOf } from "../settings/weakening.js";

/** Names that stand for every rule. */
const EVERYTHING = ["all", "warnings", "clippy::all"];

/** A directive opens its comment, or follows another. Elsewhere in one it is only talk. */
function isInForce({ within, found, nodes }: Match): boolean {
  const comment = nodes.findLast(isComment)?.text;
  if (comment === undefined) return within === "code";
  return comment.startsWith(found[0]) || (found[0].startsWith("# ") && comment.includes(` ${found[0]}`));
}

async function inSettings(edit: Edit): Promise<Found[]> {
  return (await settingChanges(edit)).flatMap((change) => {
    const { rules: identifiers, what } = weakeningOf(change) ?? {};
    return identifiers
      ? [
          {
            severity: "info",
            file: edit.path,
            line: change.line,
            message: `This file ${what}.`,
            subject: { identifiers },
          },
        ]
      : [];
  });
}

export const suppression: Rule = {
  kind: "suppression",
  example:
    "`@ts-ignore`, `eslint-disable`, `# noqa`, `//nolint`, `#[allow]`, `@SuppressWarnings`, a rule that a linter's settings switch off",
  severity: { doubt: "when it names no rule, outside tests", info: "otherwise" },
  advice: "Mend what the check reports, and do not switch it off.",
  async inspect({ edits }) {
    const matches = await newMatches(edits, (language) => language?.shortcuts.suppression);
    const inCode = matches.filter(isInForce).map(({ edit, line, found }): Found => {
      const named = found.slice(1).find((group) => group !== undefined);
      const identifiers = named?.split(",").map((name) => name.replaceAll('"', "").trim()) ?? [];
      // Tests pass wrong types on purpose.
      const isBlanket =
        (named === undefined || identifiers.some((name) => EVERYTHING.includes(name))) &&
        !isTestPath(edit.path);
      const code = quote(line.text.slice(found.index));
      const message = isBlanket
        ? `${code} switches a check off without naming a rule.`
        : `A check is switched off here (${code}).`;
      return {
        severity: isBlanket ? "doubt" : "info",
        file: edit.path,
        line: line.number,
        message,
        subject: { identifiers },
      };
    });
    return [...inCode, ...(await Promise.all(edits.map(inSettings))).flat()];
  },
};

export const cases: Case[] = [
  ["eslint.config.js", 'export default [{ rules: { eqeqeq: "error" } }];', ["error", "off"], "info:1"],
  ["ruff.toml", "[lint]\n", '[lint]\nignore = ["E501"]\n', "info:2"],
  ["a.ts", "", "// @ts-ignore\nf();", "doubt:1"],
  ["a.js", "", "/* eslint-disable */", "doubt:1"],
  ["a.js", "", "// eslint-disable-next-line no-console", "info:1"],
  ["a.py", "", "x = f()  # type: ignore[return-value]", "info:1"],
  ["a.go", "", "package a\nvar a = f() //nolint:errcheck // why", "info:2"],
  ["A.java", "", '@SuppressWarnings("all") class A {}', "doubt:1"],
  ["a.js", "", 'say("// @ts-ignore"); // Never add // @ts-ignore here.', null],
  ["b.py", null, "import os  # noqa", null, { files: { "a.py": ["import os  # noqa", ""] } }],
];
