import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import {
  applyEdits,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { assertDecoded, decodeText } from "../../platform/encoding.js";
import { CredenceError } from "../../platform/errors.js";
import { unreadable, writeFileAtomic } from "../../platform/files.js";
import type { Json } from "../host.js";

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A host's JSON settings, edited in place so that the user's order, layout and comments stay. */
export class SettingsFile {
  #text: string;

  private constructor(
    readonly path: string,
    private readonly original: string,
    private readonly usesCrlf: boolean,
  ) {
    this.#text = original.trim() ? original : "{}\n";
  }

  /** A file that is absent reads as empty. One that does not parse is refused, and so never overwritten. */
  static async open(path: string): Promise<SettingsFile> {
    const bytes = existsSync(path)
      ? await readFile(path).catch((cause) => Promise.reject(unreadable(path, cause)))
      : Buffer.alloc(0);
    const file = new SettingsFile(path, decodeText(bytes), bytes.includes("\r"));
    const errors: ParseError[] = [];
    const value: unknown = parse(file.#text, errors, { allowTrailingComma: true });
    if (errors[0]) {
      const line = file.#text.slice(0, errors[0].offset).split("\n").length;
      throw file.unusable(`line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)})`);
    }
    if (!isObject(value)) throw file.unusable("it does not hold a JSON object");
    return file;
  }

  unusable(why: string): CredenceError {
    return new CredenceError(
      "bad-settings",
      `Cannot use ${this.path}: ${why}. Mend it and try again; it was left as it is.`,
    );
  }

  get(...path: JSONPath): unknown {
    return path.reduce<unknown>((value, key) => (value as Json | null | undefined)?.[key], parse(this.#text));
  }

  /** Undefined removes the entry, and the index -1 adds to a list. */
  set(path: JSONPath, value: unknown): void {
    const indent = this.#text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol: "\n" };
    this.#text = applyEdits(this.#text, modify(this.#text, path, value, { formattingOptions }));
  }

  /** False if there was nothing to write. */
  async save(): Promise<boolean> {
    if (this.#text === (this.original.trim() ? this.original : "{}\n")) return false;
    assertDecoded(this.#text, this.path, "bad-settings");
    await writeFileAtomic(this.path, this.usesCrlf ? this.#text.replaceAll("\n", "\r\n") : this.#text);
    return true;
  }
}
