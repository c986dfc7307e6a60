import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { assertDecoded } from "../encoding.js";
import { CredenceError, messageOf } from "../errors.js";
import { type Problem, pathText, plainMessage, problemsOf } from "./issues.js";

const MAX_PROBLEMS = 10;

export interface YamlFile {
  /** Null for an empty file. */
  data: unknown;
  /** The line of the deepest key or item on `path` that exists. */
  lineOf(path: readonly PropertyKey[]): number;
  /** `file:line: path: message` */
  describe(problem: Problem): string;
  /** Throws one error that lists the problems with their lines. */
  fail(problems: readonly Problem[]): never;
  validate<T>(schema: z.ZodType<T>, data?: unknown): T;
}

/** Parses a user's YAML so that every later complaint can name its line. Errors carry `code`. */
export function parseYaml(text: string, file: string, code: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const [broken] = document.errors;
  if (broken) {
    const { line } = lineCounter.linePos(broken.pos[0]);
    throw new CredenceError(
      code,
      `${file}:${line}: not valid YAML: ${broken.message}. Check the indentation and quotes there.`,
    );
  }
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: 1000 });
  } catch (cause) {
    throw new CredenceError(
      code,
      `${file}: not valid YAML: ${messageOf(cause)}. Check its anchors and aliases.`,
      { cause },
    );
  }
  if (text.includes("\uFFFD"))
    visit(document, { Scalar: (_, { source = "" }) => assertDecoded(source, file, code) });

  function lineOf(path: readonly PropertyKey[]): number {
    let node: unknown = document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key))
        : undefined;
      const marker: unknown = isSeq(node) ? node.items[Number(key)] : pair?.key;
      if (!isNode(marker)) break;
      offset = marker.range?.[0] ?? offset;
      node = pair ? pair.value : marker;
    }
    return lineCounter.linePos(offset).line;
  }
  const describe = ({ path, message }: Problem): string =>
    `${file}:${lineOf(path)}: ${pathText(path) || "the file"}: ${message}`;
  function fail(problems: readonly Problem[]): never {
    const lines = problems.slice(0, MAX_PROBLEMS).map(describe);
    if (problems.length > MAX_PROBLEMS) lines.push(`and ${problems.length - MAX_PROBLEMS} more problems.`);
    throw new CredenceError(code, lines.join("\n"));
  }
  function validate<T>(schema: z.ZodType<T>, input: unknown = data ?? {}): T {
    const parsed = schema.safeParse(input, { error: plainMessage });
    return parsed.success ? parsed.data : fail(problemsOf(parsed.error.issues));
  }
  return { data, lineOf, describe, fail, validate };
}
