import { CredenceError } from "../platform/errors.js";
import type { Line } from "../platform/lines.js";
import type { Transcript } from "./events.js";
import { type Fields, isFields, records, tryJson } from "./fields.js";
import type { RecordFormat } from "./format.js";
import { AIDER_HEADER, openAider } from "./formats/aider.js";
import { RECORD_FORMATS } from "./formats/index.js";
import { openText } from "./formats/text.js";
import { Log } from "./log.js";
import { salvageJson } from "./salvage.js";

/** JSON Lines and text are streamed at any size, but one JSON document must fit in memory. */
export const MAX_DOCUMENT: number = 128 * 1024 * 1024;
const HEAD_LINES = 60;
const HEAD_CHARS = 8_000_000;

const STRUCTURED_NAME = /\.(?:jsonl?|ndjson|traj|ya?ml|toml|xml|csv|tsv|html?|sarif)(?:\.gz|\.zst)?$/i;
const JSON_START = /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{["\]]|-?[\d.]+\s*(?:,|\]\s*$)|$))/;
const OTHER_START = /^\s*(?:<\?xml|<!doctype|<html|<testsuite|%PDF-|%YAML|diff --git )/i;

/** Takes the lines of one file in turn. */
export interface Parser {
  line(line: Line): void;
  end(): Transcript;
}

function unknownFormat(name: string): CredenceError {
  const known =
    "Claude Code, Codex, Gemini CLI, OpenCode, Aider, SWE-agent, mini-swe-agent, ATIF, ACP, OpenAI or Anthropic messages";
  return new CredenceError(
    "unknown-format",
    `${name} is not a transcript in a known format. Give plain text, or one from: ${known}.`,
  );
}

function detect(rows: readonly Fields[]): RecordFormat | undefined {
  return RECORD_FORMATS.find((format) => rows.some(format.recognises));
}

function recordParser(format: RecordFormat, parsed: Map<Line, unknown>, budget?: number): Parser {
  const log = new Log(format.name, budget);
  const read = format.open(log);
  return {
    line(line) {
      if (line.text !== null && !/\S/.test(line.text)) return;
      const row = parsed.get(line) ?? (line.text === null ? undefined : tryJson(line.text));
      parsed.delete(line);
      if (isFields(row)) read(row);
      else if (Array.isArray(row) && records(row).length > 0) records(row).forEach(read);
      else
        log.warn(
          `Line ${line.number} was skipped: it is ${line.text === null ? "too long" : "not a whole JSON record"}.`,
        );
    },
    end: () => log.finish(),
  };
}

function documentParser(name: string, budget?: number): Parser {
  const lines: string[] = [];
  let size = 0;
  return {
    line({ text }) {
      size += text === null ? Number.POSITIVE_INFINITY : text.length + 1;
      if (size > MAX_DOCUMENT) {
        const message = `${name} is one JSON document of over ${MAX_DOCUMENT / 2 ** 20} MB. Save it as JSON Lines, which can be of any size.`;
        throw new CredenceError("file-too-large", message);
      }
      lines.push(text ?? "");
    },
    end() {
      const text = lines.join("\n");
      const whole = tryJson(text);
      const document = whole ?? salvageJson(text);
      const rows = records(Array.isArray(document) ? document : [document]);
      const format = detect(rows.slice(0, HEAD_LINES));
      if (!format) throw unknownFormat(name);
      const log = new Log(format.name, budget);
      if (whole === undefined) log.warn("The file is cut off. Its last record was skipped.");
      rows.forEach(format.open(log));
      return log.finish();
    },
  };
}

function textParser(isAider: boolean, budget?: number): Parser {
  const log = new Log(isAider ? "aider" : "text", budget);
  const reader = isAider ? openAider(log) : openText(log);
  return {
    line({ number, text }) {
      if (text === null) log.warn(`Line ${number} was skipped: it is too long.`);
      else reader.line(text);
    },
    end() {
      reader.end();
      return log.finish();
    },
  };
}

/** Decides from the first lines what a file is. */
function chooseParser(head: readonly Line[], name: string, budget?: number): Parser {
  const filled = head.filter((line) => line.text === null || /\S/.test(line.text));
  if (filled.length === 0)
    throw new CredenceError("empty-input", `${name} is empty. Give a transcript or some text.`);
  const first = filled.find((line) => line.text !== null)?.text ?? "{";
  const parsed = new Map<Line, unknown>();
  for (const line of filled) {
    const row = line.text?.startsWith("{") || line === filled[0] ? tryJson(line.text ?? "") : undefined;
    if (typeof row === "object" && row !== null) parsed.set(line, row);
  }
  const isJson = JSON_START.test(first.slice(0, 200));
  const startsDocument = /^\s*(?:\[|\{\s*$)/.test(first) && isJson && !parsed.has(filled[0] as Line);
  // A banner or a record that was cut may come first, but prose that quotes a record is still prose.
  const isFenced = filled.some((line) => line.text?.startsWith("```"));
  const isRows =
    !startsDocument && !isFenced && parsed.size > 0 && (isJson || parsed.size * 2 >= filled.length);
  const format = isRows ? detect(records([...parsed.values()].flat())) : undefined;
  if (format) return recordParser(format, parsed, budget);
  const isProseAfterJson =
    parsed.size === 1 &&
    filled.length > 1 &&
    !filled.slice(1).some((line) => /^\s*[{["]/.test(line.text ?? ""));
  if (isRows && (parsed.size > 1 || (isJson && !isProseAfterJson))) throw unknownFormat(name);
  if (isJson && !isProseAfterJson) return documentParser(name, budget);
  const isBinary = filled.some((line) => line.text?.includes("\0"));
  if (isBinary || STRUCTURED_NAME.test(name) || OTHER_START.test(first)) throw unknownFormat(name);
  return textParser(
    filled.slice(0, 3).some((line) => AIDER_HEADER.test(line.text ?? "")),
    budget,
  );
}

/** A parser that detects the format. `name` is how errors call the source. */
export function createParser(name: string, budget?: number): Parser {
  let head: Line[] = [];
  let size = 0;
  let parser: Parser | undefined;
  const start = (): Parser => {
    const chosen = chooseParser(head, name, budget);
    for (const line of head) chosen.line(line);
    head = [];
    return chosen;
  };
  return {
    line(line) {
      if (parser) return parser.line(line);
      if (head.length === 0 && line.text?.length === 0) return;
      head.push(line);
      size += line.text?.length ?? 0;
      if (head.length >= HEAD_LINES || (size > HEAD_CHARS && head.length > 1)) parser = start();
    },
    end: () => (parser ?? start()).end(),
  };
}
