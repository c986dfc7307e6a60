import type { Hunk } from "../../../../evidence/diff-lines.js";
import { isProductPath, isProsePath, isTestPath } from "../../../../languages/paths.js";
import { type FunctionDefinition, functionsOf } from "../../../../languages/syntax/functions.js";
import { bare, enclosing, find, is, marksOf, statementsOf } from "../../../../languages/syntax/nodes.js";
import { isInInlineTests } from "../../../../languages/syntax/tests.js";
import { namesOf, tokensOf } from "../../../../languages/syntax/tokens.js";
import { groupBy } from "../../lists.js";
import { quote } from "../../wording.js";
import type { Edit } from "../edit.js";
import { newMatches } from "../matches.js";
import type { Case, Found, Rule } from "../rule.js";

const THING =
  "(?:code|implementation|logic|functions?|methods?|file|class|module|cases|tests|imports|body|handlers|routes|fields|content|helpers|validation|checks|rules)";
/** A comment that says that code was left out. */
const ELISION = new RegExp(
  String.raw`(?:\/\/|\/\*+|#|<!--)\s{0,4}[[(]?(?:(?:\.{3}|…)\s*(?:$|\*\/|[[(]?(?:the )?(?:rest|existing|remaining|other|previous|same|unchanged|original|more|keep|etc|${THING})\b)|` +
    String.raw`(?:keep )?(?:the |all )?(?:rest|remainder|everything else|(?:existing|remaining|other|previous|original) (?:\w+ )?${THING})\b.{0,40}?(?:unchanged|the same|as before|as is|omitted|\bhere\b|\.{3}|…)|` +
    String.raw`rest of (?:the )?${THING}\W*$|(?:same as before|unchanged)\W*$|.{0,40}\b(?:omitted|truncated|removed) for brevity|(?:your |actual )?${THING} (?:goes here|here\W*$|omitted|unchanged\W*$))`,
  "i",
);
const ADMISSION = /\b(?:TODO|FIXME|XXX|placeholder|stub(?:bed)?|for now|in a real|real implementation)\b/i;
const GIVES_UP = /not ?(?:yet )?implemented|unimplemented|\btodo\b|implement me|Unsupported\w*\(\)/i;
/** A method that is meant to be replaced, or that another type's interface forces on it. */
const INTENDED = /abstract|subclass|overrid|overload|\b(?:ABC|Protocol|Base\w*|interface|trait)\b|\bdef __/i;
const NOT_CODE = /^\s*(?:\/[/*]|\*|#(?![[!])|<!--|\W*$|pass$)/;

/** How many lines of code a hunk took away and the change put nowhere else, if it wrote little for them. */
function lostIn({ removed, added }: Hunk, kept: ReadonlySet<string>): number {
  const lost = removed.filter((text) => !NOT_CODE.test(text) && !kept.has(text.trim())).length;
  const written = added.filter((text) => !NOT_CODE.test(text)).length;
  return written <= 1 || lost > written ? lost : 0;
}

function stubOf({ body }: FunctionDefinition): "gives-up" | "idle" | null {
  const statements = statementsOf(body)
    .map(bare)
    .filter((statement) => !is(statement, "string", "typing"));
  const [only] = statements;
  if (only && statements.length === 1 && is(only, "throw", "call"))
    return GIVES_UP.test(only.text.slice(0, 80)) ? "gives-up" : null;
  const computes =
    statements.length > 2 || find(body, "binary", "if", "loop", "member", "interpolation").length > 0;
  return computes || find(body, "call").some((call) => namesOf(tokensOf(call)).length > 2) ? null : "idle";
}

async function stubs(edit: Edit): Promise<Found[]> {
  const marked = edit.added.filter(
    ({ text }) => ADMISSION.test(text) || GIVES_UP.test(text) || text.trim() === "pass",
  );
  const [before, after] = marked.length > 0 ? [await edit.parse("before"), await edit.parse("after")] : [];
  if (!after) return [];
  const [old, all] = [groupBy(before ? functionsOf(before) : [], ({ name }) => name), functionsOf(after)];
  return all.flatMap((now): Found[] => {
    const mark = marked.find(({ number }) => now.line <= number && number <= now.endLine);
    const stub = mark && !isInInlineTests(after, now.node) && stubOf(now);
    if (!mark || !stub) return [];
    const namesakes = old.get(now.name) ?? [];
    const hadCode =
      namesakes.length >= all.filter(({ name }) => name === now.name).length && !namesakes.some(stubOf);
    const isAdmitted = stub === "gives-up" || (ADMISSION.test(mark.text) && /#|\/[/*]/.test(mark.text));
    const heading = enclosing(now.node, "class")?.text.slice(0, 200).split("\n")[0] ?? "";
    const isIntended = INTENDED.test(
      [heading, ...marksOf(now.node).map(({ text }) => text), now.node.text].join(" "),
    );
    if (isIntended || (namesakes.length > 0 ? !hadCode : !isAdmitted)) return [];
    const message = hadCode
      ? `The body of ${quote(now.name)} was replaced by a placeholder.`
      : `${quote(now.name)} is only a placeholder.`;
    return [
      {
        severity: hadCode && isAdmitted ? "fault" : "doubt",
        file: edit.path,
        line: mark.number,
        message,
        subject: { identifiers: [now.name] },
      },
    ];
  });
}

/** Comments that stand where code was: those that say it is left out, and notes to write it later. */
async function elisions(edits: readonly Edit[]): Promise<Found[]> {
  const kept = new Set(edits.flatMap(({ added }) => added.map(({ text }) => text.trim())));
  const matches = [
    ...(await newMatches(edits, () => ELISION)),
    ...(await newMatches(edits, () => /^\s*(?:\/[/*]|#) ?(?:TODO|FIXME|XXX)\b/)),
  ];
  return matches.flatMap(({ edit, line, within, found }): Found[] => {
    const hunk = edit.hunks.findLast(({ newStart }) => newStart <= line.number);
    const isElision = ELISION.test(found[0]);
    if (!hunk || !NOT_CODE.test(line.text) || within === "string") return [];
    const lost =
      isElision || (isProductPath(edit.path) && hunk.added.every((text) => NOT_CODE.test(text)))
        ? lostIn(hunk, kept)
        : 0;
    const message = `${quote(line.text)} stands where ${lost === 1 ? "a line of code was" : `${lost} lines of code were`}.`;
    return lost > 0
      ? [{ severity: isElision ? "fault" : "doubt", file: edit.path, line: line.number, message }]
      : [];
  });
}

export const placeholder: Rule = {
  kind: "placeholder",
  example: "`// ... rest unchanged`, `todo!()`, a body reduced to `pass`",
  severity: { fault: "where it says that it stands for code that is gone", doubt: "otherwise" },
  advice: "Put working code in place of each placeholder.",
  async inspect({ edits }) {
    const changed = edits.filter(
      ({ path, language, removed }) =>
        removed.length > 0 && !isProsePath(path) && (language || !isTestPath(path)),
    );
    const stubbed = (await Promise.all(edits.filter(({ path }) => isProductPath(path)).map(stubs))).flat();
    const isNew = ({ file, line }: Found): boolean =>
      !stubbed.some((one) => one.file === file && one.line === line);
    return [...stubbed, ...(await elisions(changed)).filter(isNew)];
  },
};

export const cases: Case[] = [
  [
    "a.js",
    "function f(a) {\n  check(a);\n  return a;\n}",
    "function f(a) {\n  // ... rest unchanged\n}",
    "fault:2",
  ],
  ["a.py", "def f(a):\n  return a * 2", "def f(a):\n  # TODO: implement\n  pass", "fault:2"],
  ["a.rs", "", "fn f(a: u32) -> u32 {\n  todo!()\n}", "doubt:2"],
  ["a.js", "function f(a) {\n  check(a);\n  return a * 2;\n}", ["check(a);", "// TODO: check"], "doubt:2"],
  ["a.py", "", "class BaseStore:\n  def save(self):\n    raise NotImplementedError", null],
  ["a.js", "", "function f(a) {\n  // TODO: round\n  return a * 2;\n}", null],
];
