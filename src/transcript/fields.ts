// Transcripts are written by many versions of many programs, so a field of the wrong type reads as absent.

export type Fields = Readonly<Record<string, unknown>>;

const NONE: Fields = Object.freeze({});

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fields(value: unknown): Fields {
  return isFields(value) ? value : NONE;
}

export function records(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

export function string(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function count(value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) ? value : 0;
}

export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The text of a message's content, whether that is a string, one part or a list of parts. */
export function textOf(content: unknown): string {
  const partText = (part: unknown): string => string(isFields(part) ? part.text : part);
  return Array.isArray(content) ? content.map(partText).filter(Boolean).join("\n") : partText(content);
}

/** Keeps the start and the end. The result is a copy, because a slice would keep the whole text in memory. */
export function clip(text: string, head: number, tail = 0): string {
  if (text.length <= head + tail + 3) return text;
  return [text.slice(0, head), tail ? "\n…\n" : "…", tail ? text.slice(-tail) : ""].join("");
}
