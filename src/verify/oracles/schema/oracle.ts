import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { LineCounter, parseDocument } from "yaml";
import type { SchemaCheck } from "../../../platform/config/checks/schema.js";
import { messageOf } from "../../../platform/errors.js";
import { readTextFile } from "../../../platform/files.js";
import { jsonValues } from "../../../platform/models/json-reply.js";
import type { Change } from "../../change/change.js";
import type { Oracle, OracleResult } from "../oracle.js";
import { compileSchema, type Violation } from "./validate.js";

const MAX_VIOLATIONS = 20;

interface Output {
  data: unknown;
  lineOf(path: readonly string[]): number | null;
}

/** Throws where the text is not what the file's name says. */
function parseOutput(text: string, file: string): Output {
  const lineCounter = new LineCounter();
  let parsed: ReturnType<typeof parseDocument> | undefined;
  const document = (): ReturnType<typeof parseDocument> =>
    (parsed ??= parseDocument(text, { lineCounter, merge: true, prettyErrors: false }));
  const isJson = /\.json$/i.test(file);
  const [broken] = isJson ? [] : document().errors;
  if (broken) throw new Error(`${broken.message} at line ${lineCounter.linePos(broken.pos[0]).line}`);
  return {
    data: isJson ? JSON.parse(text) : document().toJS({ maxAliasCount: 1000 }),
    lineOf(path) {
      // Finding a line takes a second, slower parse.
      if (text.length > 2_000_000) return 1;
      const node = (path.length > 0 ? document().getIn(path, true) : undefined) as
        | { range?: number[] }
        | undefined;
      return node?.range ? lineCounter.linePos(node.range[0] ?? 0).line : 1;
    },
  };
}

async function loadSchema({ schema }: SchemaCheck, change: Change): Promise<unknown> {
  if (typeof schema !== "string") return schema;
  const text =
    (await change.read("base", schema.replace(/^\.\//, ""))) ??
    (await readTextFile(resolve(change.root, schema)));
  return parseOutput(text, schema).data;
}

function failure(
  file: string | null,
  problems: readonly { line: number | null; message: string }[],
): OracleResult {
  const subject = file ?? "The reply";
  return {
    status: "failed",
    detail: `${problems[0]?.message}${problems.length > 1 ? `, and ${problems.length - 1} more` : ""}`,
    findings: problems.map(({ line, message }) => ({
      kind: "schema-violation",
      severity: "fault",
      file,
      line,
      message: `${subject}: ${message}.`,
    })),
    settles: false,
  };
}

/** Holds a JSON or YAML file, or the agent's reply, to a JSON Schema. */
export const schemaOracle: Oracle<SchemaCheck> = {
  tier: "oracle",
  async run(check, { change, message }) {
    const validate = compileSchema(await loadSchema(check, change));
    const file = check.file ?? null;
    let output: Output;
    if (file === null) {
      if (message === null)
        return {
          status: "inconclusive",
          detail: "there is no reply to check. Name a `file`.",
          findings: [],
          settles: false,
        };
      const values = [...jsonValues(message)];
      if (values.length === 0) return failure(null, [{ line: null, message: "holds no JSON" }]);
      output = { data: values.at(-1), lineOf: () => null };
    } else {
      const path = resolve(change.root, file);
      if (!existsSync(path)) return failure(file, [{ line: null, message: "the file does not exist" }]);
      const text = await readTextFile(path);
      try {
        output = parseOutput(text, file);
      } catch (error) {
        return failure(file, [{ line: 1, message: `cannot be parsed (${messageOf(error).split("\n")[0]})` }]);
      }
    }
    const violations: Violation[] = validate(output.data).slice(0, MAX_VIOLATIONS);
    if (violations.length === 0)
      return { status: "passed", detail: "matches the schema", findings: [], settles: true };
    return failure(
      file,
      violations.map(({ path, message: problem }) => ({
        line: output.lineOf(path),
        message: `${path.join(".") || "the value"} ${problem}`,
      })),
    );
  },
};
