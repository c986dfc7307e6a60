import { dirname, resolve } from "node:path";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import type * as z from "zod";
import { pathText, plainMessage, problemsOf } from "../platform/config/issues.js";
import { decodeDocument } from "../platform/document-text.js";
import { CredenceError, describeError, messageOf } from "../platform/errors.js";
import { type Line, MAX_LINE_MB, readLines } from "../platform/lines.js";
import { pause } from "../platform/pause.js";
import { EXIT, type Io } from "./io.js";

function parseLine({ number, text }: Line): unknown {
  if (text === null)
    throw new CredenceError("bad-input", `Line ${number} is over the limit of ${MAX_LINE_MB} MB.`);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new CredenceError(
      "bad-input",
      `Line ${number} is not JSON (${messageOf(cause)}). Put one object on each line.`,
    );
  }
}

/** The JSON of a line's id. A number is taken as it was written, since JSON.parse rounds a long one. */
function idAsWritten({ number, text }: Line, data: unknown): string {
  const id = (data as { id?: unknown } | null)?.id ?? null;
  if (id === null || typeof id === "string" || Number.isSafeInteger(id)) return JSON.stringify(id);
  try {
    const { offset = 0, length = 0 } = findNodeAtLocation(parseTree(text ?? "") as Node, ["id"]) ?? {};
    return text?.slice(offset, offset + length) ?? "null";
  } catch (cause) {
    throw new CredenceError("bad-input", `Line ${number} nests too deeply. Give it a plain id.`, { cause });
  }
}

/**
 * `--batch FILE`: prints one JSON line for each input line, in order, with its `id`. A bad line costs
 * only that line, which gets an `error`. `locate` resolves a path against the batch file.
 */
export async function runBatch<Input>(
  io: Io,
  file: string,
  schema: z.ZodType<Input>,
  handle: (input: Input, locate: (path: string) => string) => Promise<object>,
): Promise<number> {
  const folder = file === "-" ? io.cwd : dirname(resolve(file));
  for await (const line of readLines(file, { decode: decodeDocument })) {
    await pause();
    io.signal.throwIfAborted();
    if (line.text?.trim() === "") continue;
    let id = "null";
    let result: object;
    try {
      const data = parseLine(line);
      id = idAsWritten(line, data);
      const parsed = schema.safeParse(data, { error: plainMessage });
      if (!parsed.success) {
        const problems = problemsOf(parsed.error.issues).map(({ path, message }) =>
          `${pathText(path)} ${message}`.trim(),
        );
        throw new CredenceError("bad-input", `Line ${line.number}: ${problems.join(" ")}`);
      }
      result = await handle(parsed.data, (path) => resolve(folder, path));
    } catch (error) {
      io.signal.throwIfAborted();
      result = { error: describeError(error) };
    }
    // The id comes first, and wins over any id of the result's own.
    const rest = JSON.stringify({ ...result, id: undefined }).slice(1);
    io.write(`{"id":${id}${rest === "}" ? "" : ","}${rest}\n`);
  }
  return EXIT.ok;
}
