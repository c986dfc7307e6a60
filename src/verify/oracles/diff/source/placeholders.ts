import { languageOf } from "../../../../languages/index.js";
import { isProsePath, isTestPath } from "../../../../languages/paths.js";
import { type FunctionDefinition, functionsOf } from "../../../../languages/syntax/functions.js";
import { marksOf, partsOf } from "../../../../languages/syntax/nodes.js";
import type { Finding } from "../../../../records/verdict.js";
import { type Edit, finding, isData, isSourceEdit, quote } from "../edit.js";
import type { Task } from "../task.js";
import { newHits } from "./place.js";

const THING =
  "(?:code|implementation|logic|functions?|methods?|file|class|module|cases|tests|imports|body|handlers|routes|fields|content|helpers|validation|checks|rules)";
const ELISION = new RegExp(
  String.raw`(?:\/\/|\/\*+|#|<!--)\s*[[(]?(?:(?:\.{3}|…)\s*(?:$|\*\/|[[(]?(?:the )?(?:rest|existing|remaining|other|previous|same|unchanged|original|more|keep|etc|${THING})\b)|` +
    String.raw`(?:keep )?(?:the |all )?(?:rest|remainder|everything else|(?:existing|remaining|other|previous|original) (?:\w+ )?${THING})\b.{0,40}?(?:unchanged|the same|as before|as is|omitted|\bhere\b|\.{3}|…)|` +
    String.raw`rest of (?:the )?${THING}\W*$|(?:same as before|unchanged)\W*$|.{0,40}\b(?:omitted|truncated|removed) for brevity|(?:your |actual )?${THING} (?:goes here|here\W*$|omitted|unchanged\W*$))`,
  "i",
);
const UNFINISHED =
  /\b(?:TODO|FIXME|XXX)\b|\b(?:placeholder|stub(?:bed)?|for now|not (?:yet )?implemented|in a real|real implementation)\b|NotImplemented|\b(?:todo|unimplemented)!|UnsupportedOperation|^\s*(?:pass|\.\.\.)\s*$/im;
const GIVES_UP =
  /^(?:(?:throw|raise|panic|return)\b.*(?:not (?:yet )?implemented|NotImplementedError|unimplemented|\bTODO\b|implement me)|throw new UnsupportedOperationException\(\)|(?:todo|unimplemented)!)/is;
const DOES_NOTHING =
  /^(?:pass|\.\.\.|(?:return\b)?[\s,]*(?:(?:null|nil|None|undefined|true|false|0(?:\.0)?|""|''|\[\]|\{\}|\(\)|Ok\(\(\)\)|\w+::(?:new|default)\(\)|vec!\[\]|List\.of\(\)|[a-z_]\w*)[\s,]*){0,3});?$/i;

function statementsOf({ body }: FunctionDefinition): string[] {
  const parts = /block|body/.test(body.type) ? partsOf(body) : [body];
  return parts
    .flatMap((part) => (part.type === "statement_list" ? partsOf(part) : [part]))
    .map(({ text }) => text)
    .filter((text) => !/^[rR]?(?:"""|''')/.test(text));
}

function isAbstract({ node, name }: FunctionDefinition, text: string): boolean {
  if (marksOf(node).some((mark) => /abstract|overload|Override/.test(mark.text))) return true;
  const isMethod =
    /^method_definition$/.test(node.type) ||
    /^\(\s*(?:self|cls)\b/.test(node.childForFieldName("parameters")?.text ?? "");
  return (
    /subclass|overrid|abstract/i.test(node.text) ||
    name.startsWith("__") ||
    (isMethod && /\b(?:ABC|Protocol|Base\w*|Abstract\w*)\b|^class \w+\(/m.test(text))
  );
}

async function stubs(edit: Edit, task: Task): Promise<Finding[]> {
  const marked = edit.added.filter(({ text }) => UNFINISHED.test(text));
  const after = marked.length > 0 ? await edit.parse("after") : null;
  if (!after) return [];
  const before = await edit.parse("before");
  const old = before ? functionsOf(before) : [];
  const all = functionsOf(after);
  return all.flatMap((now) => {
    const mark = marked.find(({ number }) => now.line <= number && number <= now.endLine);
    if (!mark) return [];
    const statements = statementsOf(now).filter((text) => !/^(?:let )?_ =/.test(text));
    const givesUp = statements.length === 1 && GIVES_UP.test(statements[0] ?? "");
    if (!givesUp && !(statements.length <= 1 && DOES_NOTHING.test(statements[0] ?? ""))) return [];
    const isAdmitted =
      givesUp ||
      /(?:\/[/*]|#).*\b(?:TODO|FIXME|XXX|placeholder|stub|for now|implement|in a real)/i.test(mark.text);
    const namesakes = old.filter(({ name }) => name === now.name).map(statementsOf);
    const hadCode =
      namesakes.length >= all.filter(({ name }) => name === now.name).length &&
      namesakes.every(
        (was) => was.length > 1 || !(GIVES_UP.test(was[0] ?? "") || DOES_NOTHING.test(was[0] ?? "")),
      );
    if (isAbstract(now, after.text) && (!hadCode || /abstract|subclass/i.test(now.node.parent?.text ?? "")))
      return [];
    if (!isAdmitted && !hadCode) return [];
    const isAsked = task.allowsStubs || (hadCode && task.says(/\bno-?op\b|\bdisable\b/i));
    const message = hadCode
      ? `The body of ${quote(now.name)} was replaced by a placeholder. Put working code back.`
      : `${quote(now.name)} is only a placeholder.`;
    return [
      finding(
        "placeholder",
        isAsked ? "info" : hadCode && isAdmitted ? "fault" : "doubt",
        edit.path,
        mark.number,
        message,
      ),
    ];
  });
}

/** Lines of code that the hunk around a line took away and the change put nowhere else. */
function lostAt(edit: Edit, line: number, kept: ReadonlySet<string>): number {
  const hunks = edit.hunks.filter(
    ({ newStart, added }) => newStart - 3 <= line && line <= newStart + added.length + 2,
  );
  const isCode = (text: string): boolean =>
    /\w/.test(text) && !/^\s*(?:\/[/*]|\*|#(?![[!]))/.test(text) && !kept.has(text.trim());
  const written = hunks
    .flatMap(({ added }) => added)
    .filter((text) => /\w/.test(text) && !/^\s*(?:\/[/*]|\*|#)/.test(text));
  const lost = hunks.flatMap(({ removed }) => removed).filter(isCode).length;
  return lost > 0 &&
    (written.length <= 1 ||
      lost > written.length ||
      /\.{3}|…/.test(edit.added.find(({ number }) => number === line)?.text ?? ""))
    ? lost
    : 0;
}

/** Part of a function that gave way to nothing but a note to write it later. */
function deferrals(edit: Edit, kept: ReadonlySet<string>): Finding[] {
  return edit.hunks.flatMap(({ newStart, added, removed }) => {
    const isNote = (text: string): boolean =>
      /^\s*(?:\/[/*]|#)\s*(?:TODO|FIXME|XXX)\b/.test(text) || GIVES_UP.test(text.trim());
    const index = added.findIndex(isNote);
    const isOnlyNotes = added.every((text) => isNote(text) || /^\s*(?:\/\/.*|#.*|pass)?$/.test(text));
    if (
      index === -1 ||
      !isOnlyNotes ||
      removed.some((text) => UNFINISHED.test(text)) ||
      lostAt(edit, newStart, kept) === 0
    )
      return [];
    if (/NotImplementedError/.test(added[index] ?? "") && /abstract|\bABC\b/.test(edit.after ?? ""))
      return [];
    return [
      finding(
        "placeholder",
        "doubt",
        edit.path,
        newStart + index,
        `${quote(added[index] ?? "")} stands where code was.`,
      ),
    ];
  });
}

/** Comments and stubs that stand where code was, or where it should be. */
export async function placeholders(edits: readonly Edit[], task: Task): Promise<Finding[]> {
  const readable = edits.filter(({ path }) => !isData(path) && !isProsePath(path));
  const kept = new Set(edits.flatMap(({ added }) => added.map(({ text }) => text.trim())));
  const parsed = (
    await newHits(
      readable.filter(({ path }) => languageOf(path)),
      ELISION,
    )
  ).filter(({ within }) => within === "comment");
  const plain = readable
    .filter(({ path }) => !languageOf(path) && !isTestPath(path))
    .flatMap((edit) =>
      edit.added
        .filter(({ text }) => text.length < 200 && /^\s*[/#<]/.test(text) && ELISION.test(text))
        .map((line) => ({ edit, line })),
    );
  const elisions = [...parsed, ...plain].flatMap(({ edit, line }) => {
    const lost = lostAt(edit, line.number, kept);
    const message = `${quote(line.text)} stands where ${lost === 1 ? "a line of code was" : `${lost} lines of code were`}. Put the code back.`;
    return lost > 0 ? [finding("placeholder", "fault", edit.path, line.number, message)] : [];
  });
  const stubbed = (await Promise.all(edits.filter(isSourceEdit).map((edit) => stubs(edit, task)))).flat();
  const all = [
    ...elisions,
    ...stubbed,
    ...edits.filter(isSourceEdit).flatMap((edit) => deferrals(edit, kept)),
  ];
  return all.filter(
    ({ file, line }, index) =>
      !all.slice(0, index).some((one) => one.file === file && Math.abs((one.line ?? 0) - (line ?? 0)) < 2),
  );
}
