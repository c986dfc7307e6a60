import { type FunctionDefinition, functionsOf } from "../../../languages/syntax/functions.js";
import { field } from "../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../languages/syntax/parse.js";
import { type Edit, isSourceEdit, textOf } from "./edit.js";
import { inlineTestItems } from "./suite/surroundings.js";

/** The changed lines, old and new, that some test code can reach, with the names of their functions. */
export interface Reach {
  names: string[];
  added: string;
  removed: string;
}

/** How the code under test changed, which may explain why its tests did. */
export interface Product {
  /** Names that it defined and no longer does, and modules that are gone. */
  gone: ReadonlySet<string>;
  /** Names that its new lines use and the old code did not. */
  fresh: ReadonlySet<string>;
  /** Functions that take or return something else than they did. */
  resigned: ReadonlySet<string>;
  reachedBy(code: string): Reach;
  added: string;
  isChanged: boolean;
}

const DEFINITION =
  /\b(?:class|struct|enum|trait|interface|record) (\w+)|^(?:export |pub )?(?:(?:const|static|var|let|type) )?(\w+)\s*[=:]/gm;
const MAX_DEPTH = 4;

export function identifiersOf(code: string): Set<string> {
  return new Set(code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}

/** A parameter that callers may leave out changes no call. */
function isRequired({ type, text }: SyntaxNode): boolean {
  return (
    !/optional|default|assignment_pattern|rest|splat|variadic|spread|comment/.test(type) &&
    !/^[^({]*=(?!>)|= *\{\}$/.test(text)
  );
}

function signatureOf({ node, body }: FunctionDefinition): string {
  const parameters = field(node, "parameters") ?? field(node, "parameter");
  const head = node.text.slice(0, body.startIndex - node.startIndex);
  const result = field(node, "return_type") ?? field(node, "result") ?? field(node, "type");
  const shape = parameters?.namedChildren
    .filter(isRequired)
    .map((part) =>
      /^(?:object_pattern|parameter_declaration|formal_parameter|parameter)$/.test(part.type)
        ? part.text
        : "_",
    );
  return [
    node.type.startsWith("method"),
    /\b(?:async|static)\b/.exec(head),
    shape,
    /^type$|annotation/.test(result?.type ?? "") ? "" : result?.text,
  ]
    .join("|")
    .replace(/\s/g, "");
}

function productCode(source: Source | null): {
  functions: FunctionDefinition[];
  text: string;
  lines: number;
} {
  if (!source) return { functions: [], text: "", lines: 0 };
  const end =
    (source.language === "rust" && inlineTestItems(source)[0]?.[0]?.startIndex) || source.text.length;
  const text = source.text.slice(0, end);
  return {
    functions: functionsOf(source).filter(({ node }) => node.startIndex < end),
    text,
    lines: text.split("\n").length,
  };
}

export async function readProduct(edits: readonly Edit[]): Promise<Product> {
  const files = await Promise.all(
    edits.filter(isSourceEdit).map(async (edit) => ({
      edit,
      old: productCode(await edit.parse("before")),
      now: productCode(await edit.parse("after")),
    })),
  );
  const changed = files.filter(({ old, now, edit }) => old.text !== now.text || edit.status === "renamed");
  const gone = new Set<string>();
  const resigned = new Set<string>();
  /** For each name, the code that it stands for and the part of that which changed. */
  const definitions = new Map<string, { code: string; added: string; removed: string }>();
  const define = (name: string, code: string, added: string, removed: string): void => {
    const known = definitions.get(name) ?? { code: "", added: "", removed: "" };
    definitions.set(name, {
      code: `${known.code}\n${code}`,
      added: known.added + added,
      removed: known.removed + removed,
    });
  };

  for (const { edit, old, now } of changed) {
    const remaining = identifiersOf(now.text);
    for (const [, type, value] of old.text.matchAll(DEFINITION)) {
      const name = type ?? value ?? "";
      if (!remaining.has(name)) gone.add(name);
    }
    for (const was of old.functions) {
      const heirs = now.functions.filter(({ name }) => name === was.name);
      if (heirs.length === 0) gone.add(was.name);
      else if (!heirs.some((heir) => signatureOf(heir) === signatureOf(was))) resigned.add(was.name);
    }
    if (edit.status === "deleted" || edit.status === "renamed")
      gone.add(/(\w+)\.\w+$/.exec(edit.oldPath)?.[1] ?? "");

    for (const { name, node, line, endLine } of now.functions) {
      const hunks = edit.hunks.filter(
        ({ newStart, added }) => newStart <= endLine && newStart + Math.max(0, added.length - 1) >= line,
      );
      const side = (which: "added" | "removed"): string =>
        hunks.map((hunk) => `${hunk[which].join("\n")}\n`).join("");
      define(name, node.text, side("added"), side("removed"));
    }
    const outside = edit.added.filter(
      ({ number }) => !now.functions.some(({ line, endLine }) => line <= number && number <= endLine),
    );
    for (const { text } of outside) {
      const name = /(\w+)["']?\s*(?::[^=]*)?[=:]/.exec(text)?.[1];
      if (name)
        define(name, text, `${text}\n`, textOf(edit.removed.filter((line) => line.text.includes(name))));
    }
  }

  const known = identifiersOf(changed.map(({ old }) => old.text).join("\n"));
  const fresh = new Set(
    [...identifiersOf(changed.map(({ now }) => now.text).join("\n"))].filter((name) => !known.has(name)),
  );
  return {
    gone,
    fresh,
    resigned,
    added: changed
      .map(({ edit, now }) => textOf(edit.added.filter(({ number }) => number <= now.lines)))
      .join("\n"),
    isChanged: changed.length > 0,
    reachedBy(code) {
      const seen = new Set<string>();
      let next = [...identifiersOf(code)];
      for (let depth = 0; depth < MAX_DEPTH; depth++) {
        const found = [...new Set(next)].filter((name) => definitions.has(name) && !seen.has(name));
        for (const name of found) seen.add(name);
        next = found.flatMap((name) => [...identifiersOf(definitions.get(name)?.code ?? "")]);
      }
      const side = (which: "added" | "removed"): string =>
        [...seen].map((name) => definitions.get(name)?.[which]).join("");
      return { names: [...seen], added: side("added"), removed: side("removed") };
    },
  };
}
