import { dirname, resolve } from "node:path";
import type * as z from "zod";
import { pathText, plainMessage, problemsOf } from "../platform/config/issues.js";
import { CredenceError, describeError, messageOf } from "../platform/errors.js";
import { type Line, readLines } from "../platform/lines.js";
import { EXIT, type Io } from "./io.js";

function parseLine({ number, text }: Line): unknown {
  if (text === null) throw new CredenceError("bad-input", `Line ${number} is over the limit of 32 MB.`);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new CredenceError(
      "bad-input",
      `Line ${number} is not JSON (${messageOf(cause)}). Put one object on each line.`,
    );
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
  for await (const line of readLines(file)) {
    io.signal.throwIfAborted();
    if (line.text?.trim() === "") continue;
    let id: unknown = null;
    let result: object;
    try {
      const data = parseLine(line);
      id = (data as { id?: unknown } | null)?.id ?? null;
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
    io.write(`${JSON.stringify(Object.assign({ id }, result, { id }))}\n`);
  }
  return EXIT.ok;
}
